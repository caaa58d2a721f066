/* Tells whether memory holds the pattern. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE __attribute__((noinline, unused))

static const unsigned char *pattern;

static OPAQUE void find_pattern(void)
{
    static const unsigned char none[8] = "natively";
    pattern = dlsym(RTLD_DEFAULT, "__defcheck_pattern");
    pattern = pattern ? pattern : none;
}

/* The caller's compiler must not know that this only reads. */
static OPAQUE int is_painted(void *start, size_t size)
{
    __asm__ volatile("" : "+r"(start), "+r"(size) : : "memory");
    for (const unsigned char *at = start; size--; at++)
        if (*at != pattern[(uintptr_t)at % 8])
            return 0;
    return 1;
}

/* So that no earlier frame's paint is left below the caller. */
static OPAQUE void dirty_the_stack(void)
{
    char junk[200000];
    memset(junk, 1, sizeof junk);
    __asm__ volatile("" : : "r"(junk) : "memory");
}
