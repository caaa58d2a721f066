/* The program's libc, as a module. */
#ifndef DEFCHECK_MODULES_LIBC_H
#define DEFCHECK_MODULES_LIBC_H

#include "runtime/base/base.h"

#include <link.h>

extern struct dc_libc {
    void *handle; /* for dlsym; NULL until dc_libc_open */
    const struct link_map *module;
    bool was_running; /* the runtime came late, by dlopen */
} dc_libc;

/* The runtime's constructor runs before libc's, and calls this first, with its own arguments. */
void dc_libc_start(int count, char **arguments, char **environment);

/* This allocates. */
void dc_libc_open(void);

bool dc_libc_holds(uintptr_t address);

/* The value of a module's dynamic tag, or 0. */
uintptr_t dc_dynamic_value(const struct link_map *module, long tag);

/* The same for the tag of a table of symbols, names or hashes. */
uintptr_t dc_dynamic_address(const struct link_map *module, long tag);

/* NULL if no module holds the address. */
const struct link_map *dc_link_map_at(uintptr_t address);

typedef ElfW(Sym) dc_symbol;

/* Steps through the module's definitions of `name`, in any version, from and to NULL. */
dc_symbol *dc_next_symbol(const struct link_map *module, const char *name, const dc_symbol *after);

#endif
