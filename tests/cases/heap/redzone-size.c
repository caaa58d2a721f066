// A larger redzone shows writes that land further off.
// expect: 120 bytes after a block of size 16
// expect: 120 bytes before a block of size 16
// expect: 120 bytes after a block of size 500000
// expect: 3 errors from
// options: --redzone-size=125
// stock: yes
#include "stray-writes.h"
#ifdef LIBRARY
#else

static void try_write(size_t size, long offset)
{
    char *block = fresh(size);
    scribble(block, offset, 1, 0);
    free(block);
}

int main(void)
{
    try_write(16, 136);
    try_write(16, -120);
    try_write(500000, 500120);
    return 0;
}
#endif
