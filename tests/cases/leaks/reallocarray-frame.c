// A suppression names the function that the program called.
// expect: fun:reallocarray
// stock: yes
// options: --leak-check=full --gen-suppressions=all
#include "../case.h"

int main(void)
{
    for (int i = 0; i < 8; i++)
        sink = reallocarray(NULL, 4, 8) != NULL;
    return 0;
}
