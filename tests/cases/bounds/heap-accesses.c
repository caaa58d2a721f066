// Each load or store outside a live block is one error, however its value is used, and free adds
// none.
// expect: not wrong count
// expect: Invalid read of size 4
// expect: Invalid write of size 8
// expect: 0 bytes after a block of size 40 alloc'd
// expect: 1 bytes before a block of size 41 alloc'd
// expect: 8 bytes inside a block of size 24 free'd
// expect: Block was alloc'd at
// expect: not uninitialised
#include "tries.h"
#include <malloc.h>

#define APART static __attribute__((noinline))

struct big {
    int64_t words[5];
};

struct big copy;
static volatile int *volatile elsewhere = &sink;

APART void branched_on(const int *number)
{
    if (*number == 77)
        sink++;
}

APART int returned(const int *number)
{
    return *number;
}

APART void stored(const int *number)
{
    *elsewhere = *number + 1;
}

APART void used_after_a_store(const int *number)
{
    int value = *number;
    *elsewhere = 0;
    if (value == 77)
        sink++;
}

APART void used_twice(const int *number)
{
    int value = *number;
    if (value != 77 && value != sink + 78)
        *elsewhere = value;
}

APART void ignored(const int *number)
{
    (void)*(const volatile int *)number;
}

APART void passed(const int *number)
{
    void (*volatile take)(int) = (void (*)(int))(void (*)(void))getpid;
    take(*number);
}

APART void atomically(const int *number)
{
    sink = __atomic_load_n(number, __ATOMIC_ACQUIRE);
}

APART void try_kinds_of_access(int *bad)
{
    REPORTED(branched_on(bad));
    REPORTED(sink = returned(bad));
    REPORTED(stored(bad));
    REPORTED(used_after_a_store(bad));
    REPORTED(used_twice(bad));
    REPORTED(ignored(bad));
    REPORTED(passed(bad));
    REPORTED(atomically(bad));
    REPORTED(*bad = 1);
    REPORTED(*bad = sink);
    REPORTED(*bad = (int)undefined(1));
    REPORTED(__atomic_fetch_add(bad, 1, __ATOMIC_RELAXED));
    EXPECT_ERRORS(2, *bad += 2);
}

static void try_block(volatile char *block, size_t size)
{
    SILENT(block[0] = block[size - 1] = 1);
    REPORTED(sink = block[size]);
    REPORTED(sink = block[size + 15]);
    REPORTED(sink = block[-16]);
    REPORTED(block[size] = 1);
    REPORTED(block[-1] = 1);
    SILENT(free((void *)block));
    REPORTED(sink = block[0]);
    REPORTED(sink = block[size / 2]);
    REPORTED(block[size - 1] = 1);
}

int main(void)
{
    int *numbers = memset(fresh(40), 0, 40);
    try_kinds_of_access(numbers + 10);
    REPORTED(copy = *(struct big *)(numbers + 4));
    REPORTED(sink = ((volatile char *)fresh(41))[-1]);
    REPORTED(sink = ((volatile char *)fresh(3000))[6000]);
    SILENT(free(numbers));
    try_kinds_of_access(numbers);

    volatile int64_t *node = fresh(24);
    free((void *)node);
    REPORTED(node[1] = 5);

    static const size_t sizes[] = {1, 16, 1000, 20000, 70001, 300000, 20 << 20};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        size_t size = sizes[i];
        try_block(fresh(size), size);
        try_block(calloc(size, 1), size);
        try_block(memalign(256, size), size);
        try_block(realloc(fresh(size + size / 4), size), size);
        try_block(realloc(fresh(size - size / 16), size), size);
    }
    return 0;
}
