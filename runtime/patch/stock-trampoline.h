/* The code that a recipe stands for. Each architecture has its own stock-trampoline.c. */
#ifndef DEFCHECK_PATCH_STOCK_TRAMPOLINE_H
#define DEFCHECK_PATCH_STOCK_TRAMPOLINE_H

#include "stock-plan.h"
#include "stock.h"

extern const size_t dc_stock_trampoline_size;
extern struct dc_stock_settings dc_stock_settings;

void dc_stock_trampolines_start(void);

/* The gate takes the place of a module's first trampoline, and holds what the others share. */
void dc_write_stock_gate(uint8_t *gate);
void dc_write_stock_trampoline(uint8_t *trampoline, const struct dc_recipe *recipe,
                               const uint8_t *gate);

/* Whether such a site works though no trampoline is in its reach. */
bool dc_needs_no_trampoline(const struct dc_recipe *recipe);
void dc_write_stock_site(uint8_t *site, const struct dc_recipe *recipe, const uint8_t *trampoline,
                         const uint8_t *gate);

/* Another thread may be running it. */
void dc_restore_stock_site(uint8_t *site, const struct dc_recipe *recipe);

uintptr_t dc_interrupted_address(const ucontext_t *context);

/*
 * These take a thread out of a trampoline, a site or the runtime's own painting. True means that it
 * was at an access which the function itself would not have made, and which it now skips.
 */
bool dc_leave_trampoline(ucontext_t *context, const struct dc_recipe *recipe, size_t offset);
void dc_leave_site(ucontext_t *context, const struct dc_recipe *recipe, size_t offset);
bool dc_leave_painter(ucontext_t *context);

#endif
