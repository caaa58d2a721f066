/* The one list of the program's modules. It keeps those that were unloaded. Async-signal-safe. */
#ifndef DEFCHECK_MODULES_H
#define DEFCHECK_MODULES_H

#include "runtime/base/base.h"

struct dc_module {
    struct dc_module *older;
    uintptr_t start, end, bias;
    const char *_Atomic path; /* absolute where /proc can tell; NULL until somebody has needed it */
    atomic_bool is_checked;   /* it holds code built by defcheck-cc, and is loaded */
    atomic_bool was_checked;
    bool is_program;
    char name[]; /* the loader's, which may be relative */
};

/* With its path. NULL for generated code. */
const struct dc_module *dc_module_at(uintptr_t address);

/* Lists every loaded module with its path, while /proc can still be read. */
void dc_modules_remember_all(void);
const struct dc_module *dc_newest_module(void);

/* Changes whenever a code address may have come to mean something else. */
unsigned dc_modules_generation(void);
void dc_modules_were_unloaded(void);

/* The loaded module that holds the address, perhaps with no path yet; or NULL. */
struct dc_module *dc_loaded_module_at(uintptr_t address);

bool dc_is_checked_code(uintptr_t address);

/* Calls `visit` once with each name of a module that has held checked code. */
void dc_for_each_checked_module(void (*visit)(const char *name, void *context), void *context);

#endif
