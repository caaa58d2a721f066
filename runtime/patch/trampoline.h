/* The code that a site jumps to. Each architecture has its own trampoline.c. */
#ifndef DEFCHECK_PATCH_TRAMPOLINE_H
#define DEFCHECK_PATCH_TRAMPOLINE_H

#include "plan.h"

/* The bytes of one trampoline, and how far from its site it may lie. */
extern const size_t dc_trampoline_size, dc_trampoline_reach;

/* The gate takes the place of one trampoline. All the others leave through it for `entry`. */
void dc_write_gate(uint8_t *gate, void (*entry)(void));
void dc_write_trampoline(uint8_t *trampoline, const struct dc_site *site, const uint8_t *gate);
void dc_write_jump(const struct dc_site *site, const uint8_t *trampoline);

/* The address at which the site's own code would have the same registers, or 0. */
uintptr_t dc_trampoline_original(const struct dc_site *site, size_t offset);

#endif
