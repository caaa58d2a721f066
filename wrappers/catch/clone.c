/* New threads and processes. A child starts inside the trap's handler and must find its way out. */
#include "children.h"
#include "environment.h"
#include "machine.h"

#include "internal/lifecycle.h"

#include <errno.h>
#include <linux/sched.h>

#ifdef __x86_64__
#define CLONE_TLS_REGISTER 4
#else
#define CLONE_TLS_REGISTER 3
#endif

/* More than the frames of dc_clone_on_same_stack and its caller take. */
#define OWN_FRAMES_SIZE 1024

/* Any of the four calls, in a copy that can be changed. */
struct request {
    struct dc_syscall syscall;
    struct clone_args arguments; /* for clone3 */
    uint64_t flags;
    uintptr_t stack_pointer; /* 0 if the child stays on its parent's */
    uintptr_t tls;
};

struct child_traits {
    bool can_be_watched;
    bool shares_memory;
    bool lost_handlers;
    bool sigsys_blocked;
};

/* Lies at the top of a child's new stack. */
struct child_start {
    struct child_traits traits;
    struct dc_resume_point point;
};

_Static_assert(offsetof(struct child_start, point) + sizeof(struct dc_resume_point) ==
                   sizeof(struct child_start),
               "the point must end at the child's stack pointer");

static bool read_clone3(struct request *request)
{
    long *r = request->syscall.registers;
    const struct clone_args *arguments = &request->arguments;
    size_t size = dc_min(r[1], sizeof *arguments);
    if (size < CLONE_ARGS_SIZE_VER0 || !dc_read_safely(&request->arguments, r[0], size) ||
        !arguments->stack != !arguments->stack_size)
        return false;
    request->flags = arguments->flags;
    request->stack_pointer = arguments->stack + arguments->stack_size;
    request->tls = arguments->tls;
    return true;
}

/* False if the kernel is sure to refuse the call. */
static bool read_request(struct request *request)
{
    const long *r = request->syscall.registers;
    switch (request->syscall.number) {
    case SYS_clone3:
        return read_clone3(request);
    case SYS_clone:
        request->flags = (uint32_t)r[0];
        request->stack_pointer = r[1];
        request->tls = r[CLONE_TLS_REGISTER];
        return true;
    case SYS_vfork:
        request->flags = CLONE_VM | CLONE_VFORK;
        return true;
    default:
        return true;
    }
}

/* Catching calls needs a struct dc_thread that no running thread shares. */
static bool can_watch(const struct request *request)
{
    if (request->flags & CLONE_SETTLS)
        return dc_machine_is_libc_thread(request->tls);
    return !(request->flags & CLONE_VM) || request->flags & CLONE_VFORK;
}

static struct child_traits traits_of(const struct request *request)
{
    return (struct child_traits){
        .can_be_watched = can_watch(request),
        .shares_memory = request->flags & CLONE_VM,
        .lost_handlers = request->flags & CLONE_CLEAR_SIGHAND,
        .sigsys_blocked = dc_thread.sigsys_blocked,
    };
}

static void begin_child(struct child_traits traits)
{
    if (!traits.can_be_watched)
        return;
    dc_thread.sigsys_blocked = traits.sigsys_blocked;
    dc_thread.programs_dispatch = false;
    if (traits.lost_handlers && dc_trap_source != DC_TRAP_NONE)
        dc_trap_install_handler();
    if (traits.shares_memory)
        dc_trap_arm_thread();
    else
        dc_after_fork_in_child();
}

_Noreturn void dc_child_enter(void *stack_pointer)
{
    const struct child_start *start = stack_pointer;
    begin_child(start->traits);
    dc_machine_resume_child(&start->point);
}

/* The kernel does not look at the stack, so a wild one is the child's trouble, not the parent's. */
static bool has_room_for_start(uintptr_t stack_pointer)
{
    struct child_start copy;
    uintptr_t start = stack_pointer - sizeof copy, last = stack_pointer - DC_MASK_SIZE;
    return dc_read_safely(&copy, start, sizeof copy) &&
           DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, NULL, start, DC_MASK_SIZE) == 0 &&
           DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, NULL, last, DC_MASK_SIZE) == 0;
}

static long clone_on_new_stack(struct request *request, const ucontext_t *trapped)
{
    struct child_start *start = (struct child_start *)request->stack_pointer - 1;
    start->traits = traits_of(request);
    dc_machine_prepare_child(&start->point, trapped, request->stack_pointer);

    long *r = request->syscall.registers;
    if (request->syscall.number == SYS_clone3) {
        request->arguments.stack_size -= sizeof *start;
        r[0] = (long)&request->arguments;
        r[1] = (long)dc_min(r[1], sizeof request->arguments);
    } else {
        r[1] = (long)start;
    }
    return dc_clone_on_new_stack(&request->syscall);
}

/* The child returns through the handler's frames and then overwrites them. */
static __attribute__((noinline)) long clone_on_same_stack(const struct dc_syscall *syscall,
                                                          const ucontext_t *trapped)
{
    uintptr_t end = dc_machine_frame_end(trapped);
    size_t size = end - (uintptr_t)__builtin_frame_address(0) + OWN_FRAMES_SIZE;
    void *copy = dc_pages_map(size);
    if (!copy)
        return -ENOMEM;
    long result = dc_clone_on_same_stack(syscall, copy, end);
    if (result != 0)
        dc_pages_unmap(copy, size);
    return result;
}

long dc_perform_clone(const struct dc_syscall *syscall, void *caller)
{
    const ucontext_t *trapped = ((const struct dc_caller *)caller)->trapped;
    struct request request = {.syscall = *syscall};
    if (!read_request(&request) ||
        (request.stack_pointer && !has_room_for_start(request.stack_pointer)))
        return dc_perform(syscall, caller);

    dc_before_clone(request.flags);
    struct dc_thread before = dc_thread;
    long result;
    if (trapped && request.stack_pointer)
        result = clone_on_new_stack(&request, trapped);
    else if (trapped && request.flags & CLONE_VM)
        result = clone_on_same_stack(syscall, trapped);
    else
        result = dc_perform(syscall, caller);

    if (result > 0 && syscall->number == SYS_clone)
        dc_after_clone(request.flags, (int)(request.flags & CSIGNAL), result);
    if (result > 0 && syscall->number == SYS_clone3)
        dc_after_clone(request.flags, (int)request.arguments.exit_signal, result);
    if (result == 0) {
        begin_child(traits_of(&request));
    } else if (request.flags & CLONE_VM && request.flags & CLONE_VFORK) {
        /* The child had the use of this thread's TLS. */
        dc_environment_release();
        before.exec_scratch = NULL;
        before.spare_stack = dc_thread.spare_stack;
        dc_thread = before;
    }
    return result;
}

DC_PERFORMS(SYS_clone, dc_perform_clone);
DC_PERFORMS(SYS_clone3, dc_perform_clone);
DC_PERFORMS(SYS_fork, dc_perform_clone);
DC_PERFORMS(SYS_vfork, dc_perform_clone);
