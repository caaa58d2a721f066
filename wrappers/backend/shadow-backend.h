/* defcheck's own backend passes on what it does not deal with. */
#ifndef DEFCHECK_BACKEND_SHADOW_BACKEND_H
#define DEFCHECK_BACKEND_SHADOW_BACKEND_H

#include "backend.h"

/* Bytes that a stand-in has reported and libc is now handing on. They are not reported again. */
extern _Thread_local struct dc_judged_range {
    uintptr_t address;
    size_t size;
} dc_judged_range;

extern void (*dc_on_resource_note)(const struct dc_resource_note *note);

/*
 * While the thread is in libibverbs to register memory, the start of that memory. The kernel's spec
 * would define it, but its posts and completions will tell when the adapter has written it.
 */
extern _Thread_local uintptr_t dc_followed_region;

#endif
