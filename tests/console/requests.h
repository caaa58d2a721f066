/* What the programs that make requests of a real kernel share. */
#ifndef DEFCHECK_TESTS_REQUESTS_H
#define DEFCHECK_TESTS_REQUESTS_H

#include "case.h"

#include <defcheck.h>

#define NEW(type) ((type *)fresh(sizeof(type)))
#define UNSET(object) DEFCHECK_MAKE_MEM_UNDEFINED(&(object), sizeof(object))
#define BYTES(address, size) (*(char(*)[size])(address))
#define ASK(fd, request, argument) must_succeed(#request, ioctl(fd, request, argument))

/*
 * Makes a request, and uses `object`. A byte that changes counts as defined whatever the spec says,
 * so the request is made twice: the second reply changes nothing, and only the spec can define it.
 */
#define FILLS(fd, request, argument, object) \
    (ASK(fd, request, argument), UNSET(object), ASK(fd, request, argument), USE(object))
#define USE(object) use(&(object), sizeof(object))

/* The same for a request that fills one `type` and reads nothing. */
#define GIVES(fd, request, type) gives(#request, fd, request, sizeof(type))

static inline int must_succeed(const char *request, int result)
{
    if (result < 0) {
        perror(request);
        exit(2);
    }
    return result;
}

static inline void gives(const char *name, int fd, unsigned long request, size_t size)
{
    void *reply = fresh(size);
    must_succeed(name, ioctl(fd, request, reply));
    DEFCHECK_MAKE_MEM_UNDEFINED(reply, size);
    must_succeed(name, ioctl(fd, request, reply));
    use(reply, size);
    free(reply);
}

static inline int open_device(const char *path)
{
    return must_succeed(path, open(path, O_RDWR | O_NOCTTY));
}

#endif
