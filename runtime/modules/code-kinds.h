/* Tells the libraries that defcheck knows by an address of their code. Async-signal-safe. */
#ifndef DEFCHECK_MODULES_CODE_KINDS_H
#define DEFCHECK_MODULES_CODE_KINDS_H

#include "runtime/base/base.h"

bool dc_is_own_code(uintptr_t address);
bool dc_is_in_a_module(uintptr_t address);
bool dc_is_libc_code(uintptr_t address);
bool dc_is_loader_code(uintptr_t address);
bool dc_is_cxx_library_code(uintptr_t address);

#endif
