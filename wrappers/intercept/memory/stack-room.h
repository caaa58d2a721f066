/* Checked frames are larger than native ones, so stacks get more room once checked code is loaded.
 */
#ifndef DEFCHECK_INTERCEPT_STACK_ROOM_H
#define DEFCHECK_INTERCEPT_STACK_ROOM_H

#include "runtime/base/base.h"

void dc_stack_room_start(void);

/* For a new thread. It is `size` itself where more would take from the program's other memory. */
size_t dc_thread_stack_size(size_t size);

/* What the program knows the kernel's soft RLIMIT_STACK as. */
uint64_t dc_programs_stack_limit(uint64_t soft);

/* After the program has set that limit. */
void dc_stack_limit_raise(void);

/* Around an exec, which must hand on the program's own limit. */
bool dc_stack_limit_lower(void);
void dc_stack_limit_restore(void);

#endif
