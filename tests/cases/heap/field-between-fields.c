// Even with no checked code, one unset int between two set ones is found.
// expect: Bytes 100-103 of 400
// stock: yes
#include "case.h"

int main(void)
{
    int *numbers = fresh(100 * sizeof *numbers);
    for (int i = 0; i < 100; i++)
        if (i != 25)
            numbers[i] = i;
    NEED(write(scratch(), numbers, 100 * sizeof *numbers) > 0);
    return 0;
}
