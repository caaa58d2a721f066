/*
 * Requests with no more of their argument set than the kernel needs. --verify-specs judges the
 * outputs. A program goes on after a fault, and names the line of each.
 */
#ifndef DEFCHECK_TESTS_DEVICES_H
#define DEFCHECK_TESTS_DEVICES_H

#include "tries.h"

#define NEW(type) ((type *)fresh(sizeof(type)))
#define NEW_WITH_TAIL(type, bytes) ((type *)fresh(sizeof(type) + (bytes)))
#define ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
#define CLEAR(object) memset(&(object), 0, sizeof(object))

/* The request must succeed and raise no error. */
#define ASK(fd, request, argument) ANSWER(0, 0, fd, request, argument)

/* The same, but it must fail with `error`. */
#define REFUSED(error, fd, request, argument) ANSWER(0, error, fd, request, argument)

#define ANSWER(errors, error, fd, request, argument)                                      \
    ({                                                                                    \
        int result_;                                                                      \
        int error_;                                                                       \
        unsigned long argument_ = (unsigned long)(argument);                              \
        EXPECT_ERRORS(errors, (result_ = ioctl(fd, request, argument_), error_ = errno)); \
        if ((result_ < 0 ? error_ : 0) != (error))                                        \
            fprintf(stderr, "request at line %d: %s\n", __LINE__,                         \
                    result_ < 0 ? strerror(error_) : "no failure");                       \
        result_;                                                                          \
    })

/* Asks with a new `type`, of which the statements set a part through `it`. Gives its address. */
#define WITH(fd, request, type, ...) WITH_TAIL(fd, request, type, 0, __VA_ARGS__)
#define WITH_TAIL(fd, request, type, bytes, ...) \
    ({                                           \
        type *it = NEW_WITH_TAIL(type, bytes);   \
        __VA_ARGS__;                             \
        ASK(fd, request, it);                    \
        it;                                      \
    })

#define GET(fd, request, type) WITH(fd, request, type, )
#define SET(fd, request, type, value) WITH(fd, request, type, *it = (value))

/* With `object` unset, the request must raise one error. */
#define READS(fd, request, argument, object)                    \
    do {                                                        \
        DEFCHECK_MAKE_MEM_UNDEFINED(&(object), sizeof(object)); \
        ANSWER(1, 0, fd, request, argument);                    \
        DEFCHECK_MAKE_MEM_DEFINED(&(object), sizeof(object));   \
    } while (0)

#define CHECK(condition) \
    ((condition) ? (void)0 : (void)fprintf(stderr, "not so at line %d\n", __LINE__))

static inline int open_with(const char *path, int flags)
{
    int fd = open(path, flags, 0600);
    if (fd < 0)
        fprintf(stderr, "%s does not open, so no line after this counts: %s\n", path,
                strerror(errno));
    return fd;
}

static inline int open_device(const char *path)
{
    for (int tries = 0; tries < 100 && access(path, F_OK) != 0; tries++)
        usleep(100000);
    return open_with(path, O_RDWR | O_NOCTTY);
}

static inline void *zeros(size_t size)
{
    return memset(fresh(size), 0, size);
}

#endif
