// A write to a freed block is reported before the memory is used again. A read finds the old bytes.
// expect: not wrong count
// expect: 8 bytes inside a block of size 24 free'd
// expect: Block was alloc'd at
// expect: 2500 bytes inside a block of size 5000 free'd
// expect: 29992 bytes inside a block of size 30000 free'd
// expect: 100 bytes inside a block of size 1000000 free'd
// options: --freelist-vol=100000
// stock: yes
#include "stray-writes.h"
#ifdef LIBRARY
#else

static void churn(size_t size)
{
    for (size_t i = 0; i < 300000 / (size + 16) + 20; i++)
        free(memset(fresh(size), (int)i, size));
}

static void try_size(size_t size, long offset)
{
    char *volatile block = memset(fresh(size), 1, size);
    free(block);
    scribble(block, offset, 8, 2);
    REPORTED(churn(size));
    SILENT(churn(size));
}

static void write_to_never_used(void)
{
    char *volatile block = fresh(20 << 20);
    free(block);
    scribble(block, 5000, 1, 0);
    REPORTED(free(fresh(20 << 20)));
}

int main(void)
{
    write_to_never_used();
    try_size(24, 8);
    try_size(5000, 2500);
    /* A long slot's copy lies in pieces. */
    try_size(30000, 100);
    try_size(30000, 29992);
    try_size(1000000, 100);
    try_size(1000000, 100);

    char *volatile block = strdup("/dev/null");
    free(block);
    char *(*volatile find)(const char *, int) = strchr;
    DEFCHECK_DISABLE_ERROR_REPORTING;
    NEED(find(block, 'n') == block + 5);
    return 0;
}
#endif
