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

#endif
