/* A stopped thread's registers on x86_64. */
#include "runtime/process/threads.h"

#include <elf.h>
#include <errno.h>

#define VECTOR_REGISTER_SET NT_X86_XSTATE
#define DIRECTION_FLAG 0x400

/* The kernel's own code: run the call again, unless a handler runs first. */
#define ERESTARTNOHAND 514

/* The call that has just failed with EINTR, or -1. */
static inline long interrupted_call(const struct dc_stopped_thread *thread)
{
    return (long)thread->registers.rax == -EINTR ? (long)thread->registers.orig_rax : -1;
}

static inline void arrange_restart(struct dc_stopped_thread *thread)
{
    thread->registers.rax = (unsigned long)-ERESTARTNOHAND;
}

static inline uintptr_t stack_bottom(const struct dc_stopped_thread *thread)
{
    return thread->registers.rsp - DC_RED_ZONE;
}

static inline void arrange_call(struct dc_stopped_thread *thread, uintptr_t function,
                                uintptr_t stack_top)
{
    thread->registers.rip = function;
    thread->registers.rsp = stack_top - sizeof(void *);
    thread->registers.orig_rax = (unsigned long)-1;
    thread->registers.eflags &= ~DIRECTION_FLAG;
}
