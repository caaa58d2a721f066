/* What the planner, the patcher and the trap must agree on. */
#ifndef DEFCHECK_X86_64_PATCH_SIZES_H
#define DEFCHECK_X86_64_PATCH_SIZES_H

#define SYSCALL_SIZE 2
#define JUMP_SIZE 5

/* A jump that is written while threads run must lie within one. */
#define CACHE_LINE 64

#endif
