/* From a code address to functions and source lines. */
#ifndef DEFCHECK_REPORTER_SYMBOLS_H
#define DEFCHECK_REPORTER_SYMBOLS_H

#include "support.h"

#include <elfutils/libdwfl.h>

/* Any string but `module` may be NULL. They all last. */
struct dc_location {
    const char *module;
    uint64_t offset;
    const char *symbol;   /* as the linker knows it */
    const char *function; /* as it is printed */
    const char *plain_name;
    const char *file;
    unsigned line;
    bool is_inlined;
    bool is_exported;
};

/* The functions that were inlined at the address, innermost first, then the one that holds it. */
struct dc_locations {
    struct dc_location *items;
    size_t count;
};

const struct dc_locations *dc_symbolise(const char *module, uint64_t offset);

/* The function whose code it is, and the address as its debug data counts. False without any. */
bool dc_function_at(const char *path, uint64_t offset, Dwarf_Die *function, Dwarf_Addr *address);

/* Where the entry was declared, or NULL. */
const char *dc_declaring_file(Dwarf_Die *die);

/* The global operators that a program may replace, by their symbols. `symbol` may be NULL. */
bool dc_is_new_or_delete(const char *symbol);
bool dc_defines_new_or_delete(const char *path);

/* Reads a module's debug data now. */
void dc_symbols_load(const char *path);

/* From now on a path may mean another file. */
void dc_symbols_forget(void);

#endif
