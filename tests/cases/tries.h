/*
 * For cases that try one rule many times. Each try says whether it is an error, and the case's
 * header has "expect: not wrong count" and the number of errors.
 */
#include "case.h"
#include <defcheck.h>

#define EXPECT_ERRORS(count, action)                               \
    do {                                                           \
        unsigned before = DEFCHECK_COUNT_ERRORS;                   \
        action;                                                    \
        if (DEFCHECK_COUNT_ERRORS != before + (count))             \
            fprintf(stderr, "wrong count at line %d\n", __LINE__); \
    } while (0)

#define REPORTED(action) EXPECT_ERRORS(1, action)
#define SILENT(action) EXPECT_ERRORS(0, action)

/* Hands the bytes to the kernel, which judges them as one range. */
static inline void emit(const void *bytes, size_t size)
{
    static int fd;
    if (!fd)
        fd = scratch();
    NEED(write(fd, bytes, size) == (ssize_t)size);
}

/* Gives the value with every bit undefined. */
static inline __attribute__((always_inline)) unsigned undefined(unsigned value)
{
    static volatile unsigned *unset;
    if (!unset)
        unset = (unsigned *)fresh(sizeof *unset);
    unsigned first = *unset, second = *unset;
    return first ^ second ^ value;
}
