/* MCL_FUTURE, for the program's mappings alone. The kernel's would lock the shadow too. */
#ifndef DEFCHECK_SHADOW_LOCKED_PAGES_H
#define DEFCHECK_SHADOW_LOCKED_PAGES_H

#include "runtime/base/base.h"

/* Takes mlockall's flags. Returns 0 or -errno. */
long dc_future_locks_set(int flags);

/* MCL_FUTURE, perhaps with MCL_ONFAULT, or 0. */
int dc_future_locks(void);

/* As mlockall does, it passes over pages that cannot be made resident. Returns 0 or -errno. */
long dc_lock_pages(uintptr_t start, size_t size, bool makes_resident);

/* Does so if MCL_FUTURE is in force. False if the limit forbids it. */
bool dc_lock_new_pages(uintptr_t start, size_t size);

bool dc_has_locked_pages(uintptr_t start, size_t size);

#endif
