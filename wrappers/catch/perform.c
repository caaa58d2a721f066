/* The one road that every caught call takes, from a stand-in or from the trap. */
#include "catch.h"

#include "../quick/call.h"
#include "internal/stand-in.h"

#include <pthread.h>
#include <sys/single_threaded.h>

_Thread_local struct dc_thread dc_thread;

static dc_syscall_performer *const special_performers[] = {
    [SYS_brk] = dc_perform_brk,
    [SYS_madvise] = dc_perform_madvise,
    [SYS_mincore] = dc_perform_on_pages,
    [SYS_mlock] = dc_perform_on_pages,
    [SYS_mlock2] = dc_perform_on_pages,
    [SYS_msync] = dc_perform_on_pages,
    [SYS_munlock] = dc_perform_on_pages,
    [SYS_mlockall] = dc_perform_mlockall,
    [DC_SYS_MMAP] = dc_perform_mmap,
    [SYS_mprotect] = dc_perform_mprotect,
    [SYS_pkey_mprotect] = dc_perform_mprotect,
    [SYS_mremap] = dc_perform_mremap,
    [SYS_munmap] = dc_perform_munmap,
    [SYS_shmat] = dc_perform_shmat,
    [SYS_shmdt] = dc_perform_shmdt,

    [SYS_close] = dc_perform_close,
    [SYS_close_range] = dc_perform_close_range,
    [SYS_dup2] = dc_perform_dup2,
    [SYS_dup3] = dc_perform_dup2,

    [SYS_clone] = dc_perform_clone,
    [SYS_clone3] = dc_perform_clone,
    [SYS_fork] = dc_perform_clone,
    [SYS_vfork] = dc_perform_clone,
    [SYS_execve] = dc_perform_exec,
    [SYS_execveat] = dc_perform_exec,
    [SYS_exit] = dc_perform_exit,
    [SYS_exit_group] = dc_perform_exit_group,

    [SYS_rt_sigaction] = dc_perform_sigaction,
    [SYS_rt_sigprocmask] = dc_perform_sigprocmask,
    [SYS_rt_sigsuspend] = dc_perform_with_true_mask,
    [SYS_sigaltstack] = dc_perform_sigaltstack,

    [SYS_personality] = dc_perform_personality,
    [SYS_prctl] = dc_perform_prctl,
    [SYS_ptrace] = dc_perform_ptrace,
    [SYS_seccomp] = dc_perform_seccomp,

    [SYS_chroot] = dc_perform_restriction,
    [SYS_landlock_restrict_self] = dc_perform_restriction,
    [SYS_pivot_root] = dc_perform_restriction,
    [SYS_prlimit64] = dc_perform_restriction,
    [SYS_setns] = dc_perform_restriction,
    [SYS_setresuid] = dc_perform_restriction,
    [SYS_setreuid] = dc_perform_restriction,
    [SYS_setrlimit] = dc_perform_restriction,
    [SYS_setuid] = dc_perform_restriction,
    [SYS_unshare] = dc_perform_restriction,
#ifdef SYS_setuid32
    [SYS_setresuid32] = dc_perform_restriction,
    [SYS_setreuid32] = dc_perform_restriction,
    [SYS_setuid32] = dc_perform_restriction,
#endif
};

static __attribute__((noinline)) long call_cancellably(const struct dc_syscall *syscall)
{
    int type;
    /* NOLINTNEXTLINE(cert-pos47-c): a cancellation point is made this way */
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &type);
    long result = dc_program_call(syscall);
    pthread_setcanceltype(type, &type);
    return result;
}

static inline long perform_plainly(const struct dc_syscall *syscall, bool is_cancellable)
{
    if (is_cancellable) {
        if (!__libc_single_threaded)
            return call_cancellably(syscall);
        pthread_testcancel();
    }
    return dc_program_call(syscall);
}

long dc_perform(const struct dc_syscall *syscall, void *caller)
{
    return perform_plainly(syscall, ((const struct dc_caller *)caller)->cancellable);
}

static dc_syscall_performer *performer_of(long number)
{
    if ((unsigned long)number < DC_COUNT(special_performers) && special_performers[number])
        return special_performers[number];
    return DC_UNLIKELY(dc_sigsys_is_held) ? dc_perform_with_true_mask : dc_perform;
}

static __attribute__((noinline)) long catch_fully(const struct dc_syscall *syscall,
                                                  struct dc_caller caller)
{
    dc_syscall_performer *perform = performer_of(syscall->number);
    if (DC_UNLIKELY(dc_thread.is_checked_above))
        return perform(syscall, &caller);
    /* A vfork child would return through the spare stack, and wreck it for its parent. */
    if (DC_UNLIKELY(perform == dc_perform_clone) && dc_stack_is_cramped())
        return perform(syscall, &caller);
    return dc_wrap(syscall, perform, &caller);
}

static inline __attribute__((always_inline)) long catch_call(const struct dc_syscall *syscall,
                                                             struct dc_caller caller)
{
    struct dc_call call;
    const struct dc_route *route = NULL;
    if (DC_LIKELY(performer_of(syscall->number) == dc_perform && !dc_thread.is_checked_above &&
                  !dc_stack_is_cramped()))
        route = dc_check_quickly(&call, syscall, dc_libc_is_trapped());
    if (DC_UNLIKELY(!route))
        return catch_fully(syscall, caller);
    long result = perform_plainly(syscall, caller.cancellable);
    dc_finish_quickly(&call, route, result);
    return result;
}

long dc_catch_trapped(const struct dc_syscall *syscall, ucontext_t *trapped)
{
    return catch_call(syscall, (struct dc_caller){.trapped = trapped});
}

long dc_stand_in_call(const struct dc_syscall *syscall, unsigned style)
{
    struct dc_caller caller = {.cancellable = style & DC_CANCELLABLE};
    return dc_as_libc_result(catch_call(syscall, caller), style);
}
