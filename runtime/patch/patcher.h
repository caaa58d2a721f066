/* Changing the code of loaded modules. No other thread may be running. */
#ifndef DEFCHECK_PATCH_PATCHER_H
#define DEFCHECK_PATCH_PATCHER_H

#include "runtime/base/base.h"

#include <link.h>

/* Loads the decoder, which the next two functions need. If that fails, dlerror says why. */
bool dc_patcher_open(void);
void dc_patcher_close(void);

/*
 * Has the module's syscall instructions go to `entry`, in the way that the architecture's
 * trampoline.c shows. Returns NULL, or why the module is left as it was.
 */
const char *dc_divert_syscalls(const struct link_map *module, void (*entry)(void));

bool dc_has_syscalls(const struct link_map *module, const char *path);

/* For an address in a trampoline, the one that has its unwind rules; otherwise 0. */
uintptr_t dc_undiverted_address(uintptr_t address);

#endif
