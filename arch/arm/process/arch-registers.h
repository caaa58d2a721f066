/* A stopped thread's registers on armhf. */
#include "runtime/process/threads.h"

#include <elf.h>
#include <errno.h>
#include <sys/ptrace.h>

#define VECTOR_REGISTER_SET NT_ARM_VFP

enum {
    NUMBER = 7,
    SP = 13,
    LR,
    PC,
    STATUS,
    FIRST_ARGUMENT,
};

static inline bool is_thumb(const struct dc_stopped_thread *thread)
{
    return thread->registers.uregs[STATUS] & DC_THUMB_STATE;
}

/* The call that has just failed with EINTR, or -1. */
static inline long interrupted_call(const struct dc_stopped_thread *thread)
{
    uint32_t before = 0;
    DC_SYSCALL(SYS_ptrace, PTRACE_PEEKTEXT, thread->id, thread->registers.uregs[PC] - sizeof before,
               &before);
    bool after_call = is_thumb(thread) ? before >> 16 == DC_THUMB_SVC : before == DC_ARM_SVC;
    return after_call && (long)thread->registers.uregs[0] == -EINTR
               ? (long)thread->registers.uregs[NUMBER]
               : -1;
}

static inline void arrange_restart(struct dc_stopped_thread *thread)
{
    thread->registers.uregs[PC] -= is_thumb(thread) ? 2 : 4;
    thread->registers.uregs[0] = thread->registers.uregs[FIRST_ARGUMENT];
}

static inline uintptr_t stack_bottom(const struct dc_stopped_thread *thread)
{
    return thread->registers.uregs[SP];
}

static inline void arrange_call(struct dc_stopped_thread *thread, uintptr_t function,
                                uintptr_t stack_top)
{
    unsigned long *registers = thread->registers.uregs;
    registers[PC] = dc_code_address(function);
    registers[SP] = stack_top;
    registers[LR] = 0;
    registers[STATUS] = (registers[STATUS] & ~(DC_THUMB_STATE | DC_IF_THEN_STATE)) |
                        (function & 1 ? DC_THUMB_STATE : 0);
}
