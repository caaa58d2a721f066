/* Which module an address of code belongs to. Async-signal-safe. */
#ifndef DEFCHECK_CHECKED_MODULES_H
#define DEFCHECK_CHECKED_MODULES_H

#include "internal/base.h"

bool dc_is_checked_code(uintptr_t address);
bool dc_is_own_code(uintptr_t address);
bool dc_is_in_a_module(uintptr_t address);
bool dc_is_libc_code(uintptr_t address);
bool dc_is_loader_code(uintptr_t address);
bool dc_is_cxx_library_code(uintptr_t address);

#endif
