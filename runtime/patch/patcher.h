/* Changing the code of loaded modules. No other thread may be running, unless a comment says so. */
#ifndef DEFCHECK_PATCH_PATCHER_H
#define DEFCHECK_PATCH_PATCHER_H

#include "plan.h"

#include <link.h>

/* Loads the planner and its decoder for good. If that fails, dlerror says why. */
bool dc_patcher_open(const struct link_map *last_of_program);
void *dc_planner_function(const char *name);

/*
 * Has the module's syscall instructions go to `entry`, in the way that the architecture's
 * trampoline.c shows. Returns NULL, or why the module is left as it was.
 */
const char *dc_divert_syscalls(const struct link_map *module, void (*entry)(void));

/* For a site that is diverted while threads run, one at a time. Each is NULL if it cannot be had.
 */
extern dc_late_planner *dc_plan_late_site;
const uint8_t *dc_add_trampoline(const struct dc_site *site, void (*entry)(void));

bool dc_has_syscalls(const struct link_map *module, const char *path);

/* Puts the file's bytes back into a copy of that range of code. Async-signal-safe. */
void dc_undo_patches(uintptr_t address, void *copy, size_t size);

/* For an address in a trampoline, the one that has its unwind rules; otherwise 0. */
uintptr_t dc_undiverted_address(uintptr_t address);

#endif
