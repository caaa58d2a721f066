// The library writes one byte of every value: into a variable, a block, and the middle of a struct.
// expect: clean
// stock: yes
#include "case.h"

void put(unsigned char *to, int value, int count);

#ifdef LIBRARY
void put(unsigned char *to, int value, int count)
{
    while (count--)
        to[count] = (unsigned char)(value + 151 * count);
}
#else
int main(void)
{
    int fd = scratch();
    for (int value = 0; value < 256; value++) {
        unsigned char local, *block = fresh(1), *middle = fresh(32), *run = fresh(32);
        put(&local, value, 1);
        put(block, value, 1);
        put(middle + 13, value, 1);
        put(run + 3, value, 9);
        use(&local, 1);
        use(block, 1);
        use(middle + 13, 1);
        use(run + 11, 1);
        NEED(write(fd, run + 3, 9) == 9 && write(fd, block, 1) == 1);
        free(block);
        free(middle);
        free(run);
    }
    return 0;
}
#endif
