/* Keeps the kernel out of the shadow, which a wild pointer is likely to hit. */
#ifndef DEFCHECK_SHADOW_FENCES_H
#define DEFCHECK_SHADOW_FENCES_H

#include <stdbool.h>
#include <stdint.h>

/*
 * If the address is the shadow's, makes the kernel refuse it until dc_shadow_unfence
 * of the same call. False if that cannot be done.
 */
bool dc_shadow_fence(const void *call, uintptr_t address);
void dc_shadow_unfence(const void *call);

#endif
