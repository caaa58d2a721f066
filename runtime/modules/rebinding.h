/* Points a module's symbols at other functions. No code changes, so breakpoints are safe. */
#ifndef DEFCHECK_MODULES_REBINDING_H
#define DEFCHECK_MODULES_REBINDING_H

#include "libc.h"

/* Between these two, dc_redirect_symbol may be called. */
bool dc_symbols_unlock(const struct link_map *module);
void dc_symbols_lock(const struct link_map *module);

/* Whatever the loader binds to the module's definition from now on gets `function`. */
void dc_redirect_symbol(const struct link_map *module, const char *name, const void *function);

/* `slot` is where the loader puts the symbol's address. */
typedef void dc_reference_visitor(const char *name, const dc_symbol *symbol, uintptr_t slot,
                                  void *context);

void dc_for_each_reference(const struct link_map *module, dc_reference_visitor *visit,
                           void *context);

/* For a slot of a module that has been relocated. */
bool dc_rebind_slot(const struct link_map *module, uintptr_t slot, const void *function);

#endif
