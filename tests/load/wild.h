/* Tries a call with every pairing of a wild pointer and a length, and prints each errno. */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
    PAGE = 4096,
    POINTERS = 9,
    POINTERS_BELOW_SHADOW = 4,
};

static const unsigned long lengths[] = {1, 64, 0x7fffffff, -1UL / 2, -1UL};

/* Memory that a forbidden page follows. It lies at the same place in every run. */
static void *guarded_memory(uintptr_t address, size_t size)
{
    void *pages = mmap((void *)address, size + PAGE, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (pages == MAP_FAILED || mprotect(pages, size, PROT_READ | PROT_WRITE))
        err(2, "mmap");
    return pages;
}

static unsigned long wild_pointer(size_t index)
{
    static char *pages;
    if (!pages)
        pages = guarded_memory(0x20000000, PAGE);
    memset(pages, 0, PAGE);
    unsigned long forbidden = (unsigned long)pages + PAGE;
    /* On x86_64, one of each two addresses that differ in bit 46 is the shadow's. */
    const uint64_t pointers[POINTERS] = {0,
                                         8,
                                         forbidden,
                                         forbidden - 3,
                                         0x414141414141,
                                         0x014141414141,
                                         0x2a2adeadbee8,
                                         0xdeadbeefdeadbeef,
                                         -16ULL};
    return (unsigned long)pointers[index];
}

/* CALL may use `p` as a number, `pointer`, and the length `n`. */
#define TRY(call)                                                                          \
    for (size_t i = 0; i < POINTERS * COUNT(lengths); i++) {                               \
        unsigned long p = wild_pointer(i % POINTERS), n = lengths[i / POINTERS];           \
        void *pointer = (void *)p;                                                         \
        (void)pointer;                                                                     \
        int error = (call) < 0 ? errno : 0;                                                \
        printf("%s: pointer %zu, length %#lx: errno %d\n", #call, i % POINTERS, n, error); \
    }

/* The request's argument is wild, and then the fields of a sound one. */
#define TRY_IOCTL(fd, request, type, ...) \
    TRY(ioctl(fd, request, pointer))      \
    TRY(ioctl(fd, request, &(type){__VA_ARGS__}))

static int must(long fd)
{
    if (fd < 0)
        err(2, "set-up");
    return (int)fd;
}
