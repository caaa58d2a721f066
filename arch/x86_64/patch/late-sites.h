/* Diverts a syscall instruction of any module, while threads may be running it. */
#ifndef DEFCHECK_X86_64_PATCH_LATE_SITES_H
#define DEFCHECK_X86_64_PATCH_LATE_SITES_H

#include "runtime/base/base.h"

/*
 * Overwrites one instruction before the syscall, which stays. Does nothing if that is not sure to
 * be safe, or `may_change` refuses the module's path. Async-signal-safe, but for errno.
 */
void dc_divert_late(uintptr_t syscall, void (*entry)(void), bool (*may_change)(const char *path));

#endif
