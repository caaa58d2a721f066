/* Tells the libraries that defcheck knows by an address of their code. Async-signal-safe. */
#ifndef DEFCHECK_MODULES_CODE_KINDS_H
#define DEFCHECK_MODULES_CODE_KINDS_H

#include "runtime/base/base.h"

bool dc_is_own_code(uintptr_t address); /* a thunk is not, as it stands for a library's function */
bool dc_is_in_a_module(uintptr_t address);
bool dc_is_libc_code(uintptr_t address);
bool dc_is_loader_code(uintptr_t address);
bool dc_is_cxx_library_code(uintptr_t address);
bool dc_is_rdma_library_code(uintptr_t address);
bool dc_is_systems_code(uintptr_t address); /* stock, and where a distribution installs it */

extern const char dc_thunks[] __asm__("__start_defcheck_thunks")
    __attribute__((weak, visibility("hidden")));
extern const char dc_thunks_end[] __asm__("__stop_defcheck_thunks")
    __attribute__((weak, visibility("hidden")));

static inline bool dc_is_thunk(uintptr_t address)
{
    return address >= (uintptr_t)dc_thunks && address < (uintptr_t)dc_thunks_end;
}

struct link_map;
bool dc_is_cxx_library(const struct link_map *module);

#endif
