/* A stand-in for the shadow and the reports, which records all that the wrappers' host does. */
#ifndef DEFCHECK_TESTS_WRAPPER_BACKEND_H
#define DEFCHECK_TESTS_WRAPPER_BACKEND_H

#include "wrappers/backend/backend.h"
#include "wrappers/engine/wrap.h"

/* A line for each report, warning and note. */
extern char events[4096];

/* Zeroed memory that counts as undefined. All other readable memory is defined. */
void *undefined(size_t size);
size_t count_defined(const void *start, size_t size);

#define CALL(...) CALL_PADDED(call_kernel, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define SIMULATE(perform, ...) CALL_PADDED(perform, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define CALL_PADDED(perform, call_number, a, b, c, d, e, f, ...)                                   \
    dc_wrap_syscall(&(struct dc_syscall){.number = (call_number),                                  \
                                         .registers = {(long)(a), (long)(b), (long)(c), (long)(d), \
                                                       (long)(e), (long)(f)}},                     \
                    perform, NULL)

dc_syscall_performer call_kernel;

#endif
