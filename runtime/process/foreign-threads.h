/*
 * A bare clone may give its child thread-local storage that is not libc's, as Chromium's sandbox
 * does. Such a thread is foreign: it lacks the runtime's variables, so its calls go unchecked.
 */
#ifndef DEFCHECK_PROCESS_FOREIGN_THREADS_H
#define DEFCHECK_PROCESS_FOREIGN_THREADS_H

#include "runtime/base/base.h"

/* How many may be running in this memory. */
extern atomic_uint dc_foreign_threads __attribute__((visibility("hidden")));

/* Whether a thread whose TLS register holds this is one of libc's. */
bool dc_is_libcs_storage(uintptr_t tls);

bool dc_lacks_libcs_storage(void);

static inline bool dc_is_foreign_thread(void)
{
    return DC_UNLIKELY(atomic_load_explicit(&dc_foreign_threads, memory_order_relaxed)) &&
           dc_lacks_libcs_storage();
}

#endif
