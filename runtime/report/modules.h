/* Which file holds a code address, also after dlclose. */
#ifndef DEFCHECK_REPORT_MODULES_H
#define DEFCHECK_REPORT_MODULES_H

#include "internal/base.h"

struct dc_module {
    struct dc_module *older;
    uintptr_t start;
    uintptr_t end;
    uintptr_t bias;
    uint64_t name_hash; /* of the dynamic linker's name for it, which may be relative */
    char path[];
};

/* NULL for generated code. Needs the session. */
const struct dc_module *dc_module_at(uintptr_t address);

/* While /proc can still be read. Both need the session. */
void dc_modules_remember_all(void);
const struct dc_module *dc_newest_module(void);

/* Changes whenever a code address may have come to mean something else. */
unsigned dc_modules_generation(void);

#endif
