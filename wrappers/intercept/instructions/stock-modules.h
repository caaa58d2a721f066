/* Has each module of stock code patched before it runs. */
#ifndef DEFCHECK_INTERCEPT_STOCK_MODULES_H
#define DEFCHECK_INTERCEPT_STOCK_MODULES_H

#include "wrappers/intercept/intercept.h"

#include <link.h>

extern struct dc_loader_range {
    uintptr_t start, size;
} dc_loader_range;

/* Patches the modules up to that one. The planner's come after it. */
void dc_stock_modules_start(const struct link_map *last_of_program);

/* If not, the user may want the module's code left as it is. */
bool dc_paints_frames_of(const char *path);

/* False until then. */
static inline bool dc_is_loaders_instruction(uintptr_t address)
{
    return address - dc_loader_range.start < dc_loader_range.size;
}

/* Sees a call that the loader has made, and so each module that comes or goes. */
void dc_follow_loader(const struct dc_syscall *syscall, long result);

/* If set, it is shown each of those calls. */
extern void (*dc_on_loaders_call)(const struct dc_syscall *syscall, long result,
                                  const char *last_opened);

#endif
