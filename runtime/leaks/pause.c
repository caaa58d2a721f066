/* A process cannot trace itself, so a child that shares its memory holds the threads. */
#include "leaks.h"

#include "runtime/process/handover.h"
#include "runtime/process/proc.h"
#include "runtime/process/ptracer.h"

#include <errno.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum phase {
    STARTING,
    STOPPING,
    STOPPED,
    RESUMING,
};

struct pause {
    _Alignas(16) char stack[16384];
    long process, spared, result;
    atomic_int phase;
    struct dc_stopped_threads threads;
};

static void enter_phase(struct pause *pause, enum phase phase)
{
    pause->phase = phase;
    DC_SYSCALL(SYS_futex, &pause->phase, FUTEX_WAKE_PRIVATE, 1);
}

static void await_end_of(struct pause *pause, enum phase phase)
{
    while (pause->phase == (int)phase)
        DC_SYSCALL(SYS_futex, &pause->phase, FUTEX_WAIT_PRIVATE, phase);
}

static void hold_threads(void *argument)
{
    struct pause *pause = argument;
    DC_SYSCALL(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
    await_end_of(pause, STARTING);
    pause->result = dc_threads_stop(&pause->threads, pause->process, pause->spared);
    enter_phase(pause, STOPPED);
    await_end_of(pause, STOPPED);
    dc_threads_resume(&pause->threads);
}

static void count_thread(long id, void *count)
{
    (void)id;
    ++*(size_t *)count;
}

long dc_with_threads_stopped(void (*work)(const struct dc_stopped_threads *, void *), void *context)
{
    static struct pause pause;
    size_t thread_count = 0;
    dc_for_each_number_in("/proc/self/task", count_thread, &thread_count);
    pause.process = DC_SYSCALL(SYS_getpid);
    pause.spared = DC_SYSCALL(SYS_gettid);
    pause.phase = STARTING;
    pause.result = 0;
    long holder = thread_count <= 1 ? 0
                  : dc_refused_calls[SYS_clone]
                      ? -ENOSYS
                      : dc_clone(CLONE_VM | CLONE_FILES | CLONE_FS | CLONE_UNTRACED,
                                 pause.stack + sizeof pause.stack, hold_threads, &pause);
    if (holder > 0) {
        /* Yama lets a child trace its parent only if that names it, and asks only at the attach. */
        DC_SYSCALL(SYS_prctl, PR_SET_PTRACER, holder);
        enter_phase(&pause, STOPPING);
        await_end_of(&pause, STOPPING);
        dc_restore_ptracer();
    }
    work(&pause.threads, context);
    if (holder <= 0)
        return holder;
    enter_phase(&pause, RESUMING);
    while (DC_SYSCALL(SYS_wait4, holder, NULL, __WALL) == -EINTR)
        continue;
    return pause.result;
}
