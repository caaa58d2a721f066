/* The steps that the hooks of libc's functions are made of. */
#ifndef DEFCHECK_INSTRUMENTED_LIBC_CALLS_H
#define DEFCHECK_INSTRUMENTED_LIBC_CALLS_H

#include "runtime/base/base.h"

/* The function reads the bytes and branches on them. Returns whether that is an error. */
bool dc_decide_on(const char *function, const void *bytes, size_t size);

/* The same for two ranges, with one report at most. */
void dc_decide_on_both(const char *function, const void *a, const void *b, size_t size);

#endif
