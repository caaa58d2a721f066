/* Between x86_64's first layout and the changes that a program's fixed mappings make to it. */
#ifndef DEFCHECK_SHADOW_TRADES_H
#define DEFCHECK_SHADOW_TRADES_H

#include "runtime/base/base.h"

extern atomic_bool dc_has_traded;

/* dc_shadow_covered is one of these. */
size_t dc_covered_at_the_start(uintptr_t address, size_t size);
size_t dc_covered_after_trades(uintptr_t address, size_t size);

size_t dc_size_gained_by_trades(void);

/* Fails with -errno if anything is mapped there. */
long dc_map_states(uintptr_t start, size_t size);

#endif
