/* New threads and processes. A child starts inside defcheck and must find its way out. */
#include "children.h"
#include "machine.h"
#include "start.h"

#include "runtime/base/signal-mask.h"
#include "runtime/process/foreign-threads.h"
#include "runtime/process/memory-owner.h"
#include "runtime/shadow/addressable.h"
#include "wrappers/intercept/exec/environment.h"
#include "wrappers/intercept/signals/signals.h"

#include <errno.h>
#include <linux/sched.h>
#include <string.h>

/* More than a diverted call keeps on the program's stack. */
#define DIVERTED_FRAMES_SIZE 512

bool dc_has_unwatched_thread;

struct child_traits {
    uint64_t flags;
    bool has_own_storage;
    bool is_foreign;
    bool can_be_watched;
    bool sigsys_blocked;
    bool trap_is_paused;
};

/* What any of the four calls asks for. */
struct request {
    uint64_t flags;
    uintptr_t stack_pointer; /* 0 if the child stays on its parent's */
    uintptr_t tls;
    int exit_signal;
    struct child_traits traits; /* worked out once, since that takes a syscall */
};

/* Lies at the top of the stack that a child starts on. */
struct child_start {
    _Alignas(16) dc_register registers[DC_REGISTERS];
    struct child_traits traits;
    struct dc_own_stack *stack;
};

static bool read_clone3(const long *r, struct request *request)
{
    struct clone_args arguments;
    if ((size_t)r[1] < CLONE_ARGS_SIZE_VER0 ||
        !dc_read_safely(&arguments, r[0], CLONE_ARGS_SIZE_VER0))
        return false;
    *request = (struct request){arguments.flags, arguments.stack + arguments.stack_size,
                                arguments.tls, .exit_signal = (int)arguments.exit_signal};
    return true;
}

/* False if the kernel is sure to refuse the call. */
static bool read_request(const struct dc_syscall *syscall, struct request *request)
{
    const long *r = syscall->registers;
    if (syscall->number == SYS_clone3)
        return read_clone3(r, request);
    if (syscall->number == SYS_clone)
        *request = (struct request){(uint32_t)r[0], r[1], r[DC_CLONE_TLS_REGISTER],
                                    .exit_signal = (int)(r[0] & CSIGNAL)};
    else
        *request =
            (struct request){.flags = syscall->number == SYS_vfork ? CLONE_VM | CLONE_VFORK : 0,
                             .exit_signal = SIGCHLD};
    return true;
}

/* Trapping calls needs a struct dc_thread that no running thread shares. */
static struct child_traits traits_of(const struct request *request)
{
    uint64_t flags = request->flags;
    bool sets_storage =
        flags & CLONE_SETTLS && request->tls != (uintptr_t)__builtin_thread_pointer();
    bool has_own_storage = sets_storage && dc_is_libcs_storage(request->tls);
    return (struct child_traits){
        .flags = flags,
        .has_own_storage = has_own_storage,
        .is_foreign = sets_storage && !has_own_storage,
        .can_be_watched =
            sets_storage ? has_own_storage : !(flags & CLONE_VM) || flags & CLONE_VFORK,
        .sigsys_blocked = dc_thread.sigsys_blocked,
        .trap_is_paused = dc_thread.trap_is_paused,
    };
}

static void begin_child(struct child_traits traits)
{
    if (!traits.can_be_watched)
        return;
    dc_thread.sigsys_blocked = traits.sigsys_blocked;
    dc_thread.trap_is_paused = traits.trap_is_paused;
    dc_thread.programs_dispatch = false;
    if (traits.flags & CLONE_VM)
        dc_trap_arm_thread();
    else
        dc_after_fork_in_child();
    if (traits.flags & CLONE_CLEAR_SIGHAND)
        dc_actions_were_cleared();
}

_Noreturn void dc_child_enter(void *argument)
{
    struct child_start *start = argument;
    if (start->traits.has_own_storage) {
        dc_own_stacks = (struct dc_own_stacks){.sees_exit = true};
        dc_own_stack_adopt(start->stack);
        dc_alternate_stack_start();
    } else {
        dc_own_stack_retire(start->stack);
    }
    begin_child(start->traits);
    dc_machine_resume_child(start->registers, start->stack);
}

/* The child cannot return through these frames, so it gets the caller's registers instead. */
static long clone_apart(const struct dc_syscall *syscall, const struct request *request,
                        const dc_register *registers)
{
    struct dc_own_stack *stack = dc_own_stack_new();
    if (!stack)
        return -ENOMEM;
    struct child_start *start = (struct child_start *)stack - 1;
    *start = (struct child_start){.traits = request->traits, .stack = stack};
    memcpy(start->registers, registers, sizeof start->registers);
    start->registers[DC_RESULT] = 0;
    if (request->stack_pointer)
        start->registers[DC_SP] = (dc_register)request->stack_pointer;
    stack->left_at = start->registers[DC_SP];
    long result = dc_clone_as_program(syscall, start);
    if (dc_failed(result) || !(request->flags & CLONE_VM)) {
        dc_own_stack_release(stack);
        dc_own_stack_retire(stack);
    }
    return result;
}

/* Until it execs or ends, the child has this thread's variables, and perhaps its stack too. */
static __attribute__((noinline)) long clone_and_wait(const struct dc_syscall *syscall,
                                                     const struct request *request,
                                                     const struct dc_caller *caller)
{
    char frames[DIVERTED_FRAMES_SIZE];
    void *in_use = (void *)caller->stack->left_at;
    size_t size = caller->registers[DC_SP] - caller->stack->left_at;
    memcpy(frames, in_use, size);
    struct dc_thread before = dc_thread;
    dc_own_stacks_lend();
    long result = clone_apart(syscall, request, caller->registers);
    memcpy(in_use, frames, size);
    dc_own_stacks_take_back();
    dc_environment_release();
    before.exec_scratch = NULL;
    dc_thread = before;
    return result;
}

static long make_child(const struct dc_syscall *syscall, const struct request *request,
                       struct dc_caller *caller)
{
    if (caller->registers && request->flags & CLONE_VM && request->flags & CLONE_VFORK)
        return clone_and_wait(syscall, request, caller);
    if (caller->registers && (request->stack_pointer || request->flags & CLONE_VM))
        return clone_apart(syscall, request, caller->registers);
    long result = dc_perform(syscall, caller);
    if (result == 0)
        begin_child(request->traits);
    return result;
}

static long perform_clone(const struct dc_syscall *syscall, void *caller)
{
    struct request request;
    if (!read_request(syscall, &request))
        return dc_perform(syscall, caller);
    request.traits = traits_of(&request);
    if (!request.traits.can_be_watched)
        dc_has_unwatched_thread = true;
    dc_foreign_threads += request.traits.is_foreign;
    dc_before_clone(request.flags);
    long result = make_child(syscall, &request, caller);
    if (result < 0 || (result > 0 && (request.flags & CLONE_VFORK || !(request.flags & CLONE_VM))))
        dc_foreign_threads -= request.traits.is_foreign;
    if (result > 0)
        dc_after_clone(request.flags, request.exit_signal, result);
    return result;
}

/* A child that shares this thread's variables has no stack for signals, and must not take these. */
long dc_perform_thread_exit(const struct dc_syscall *syscall, void *argument)
{
    struct dc_caller *caller = argument;
    if (!dc_alternate_stack_is_ours() || !dc_owns_memory())
        return dc_perform(syscall, caller);
    dc_set_true_mask(~DC_SIGNAL_BIT(SIGSYS));
    dc_own_stacks_retire(caller->stack);
    dc_last_call(syscall, caller->stack);
}

DC_PERFORMS(SYS_clone, perform_clone);
DC_PERFORMS(SYS_clone3, perform_clone);
DC_PERFORMS(SYS_fork, perform_clone);
DC_PERFORMS(SYS_vfork, perform_clone);
