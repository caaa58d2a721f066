/* A thread or a process ends. */
#include "intercept.h"
#include "start.h"

#include "runtime/errors/lifecycle.h"
#include "runtime/modules/libc.h"
#include "runtime/process/memory-owner.h"
#include "runtime/process/proc.h"
#include "wrappers/intercept/exec/environment.h"

#include <errno.h>
#include <sched.h>
#include <sys/single_threaded.h>

#define REMEMBERED_LEAVERS 256
#define MAX_NAPS 1000
#define NAP_NANOSECONDS 1000000

/* Flags of a thread, which the kernel's headers do not export. */
#define PF_EXITING 0x04
#define PF_IO_WORKER 0x10

struct census {
    long self;
    bool has_others;
};

static struct dc_lock lock;

/* Threads that are past our check, and may not have reached the kernel. Ids come round again. */
static atomic_long leavers[REMEMBERED_LEAVERS];
static atomic_uint leaver_count;

static void note_emulators_thread(long id, void *unused)
{
    (void)unused;
    if (id != DC_SYSCALL(SYS_gettid))
        dc_emulators_thread = id;
}

void dc_threads_start(void)
{
    lock = (struct dc_lock){0};
    dc_main_thread_has_left = false;
    if (DC_MAY_BE_EMULATED && !dc_libc.was_running)
        dc_for_each_number_in("/proc/self/task", note_emulators_thread, NULL);
}

/* Whether the thread will run no more of the program's code. */
static bool is_gone(long id)
{
    struct dc_thread_status status;
    long result = dc_thread_status_read(&status, 0, id);
    return result == 0 ? status.flags & (PF_EXITING | PF_IO_WORKER) : result == -ESRCH;
}

static bool is_leaver(long id)
{
    for (size_t i = 0; i < REMEMBERED_LEAVERS; i++)
        if (leavers[i] == id)
            return true;
    return false;
}

static void count_thread(long id, void *context)
{
    struct census *census = context;
    if (census->has_others || id == census->self || id == dc_emulators_thread)
        return;
    for (int naps = 0; !is_gone(id); naps++) {
        census->has_others = !is_leaver(id) || naps == MAX_NAPS;
        if (census->has_others)
            return;
        DC_SYSCALL(SYS_nanosleep, ((long[]){0, NAP_NANOSECONDS}));
    }
}

static bool is_last_thread(void)
{
    long self = DC_SYSCALL(SYS_gettid);
    atomic_long *slot = &leavers[leaver_count++ % REMEMBERED_LEAVERS];
    *slot = self;
    if (self == DC_SYSCALL(SYS_getpid))
        dc_main_thread_has_left = true;
    if (!dc_main_thread_has_left)
        return false;
    /* Nobody must wait for a thread that waits for the lock. */
    *slot = 0;
    uint64_t signal_mask = dc_lock_without_signals(&lock);
    struct census census = {.self = dc_thread_id_in_proc()};
    if (!census.self || dc_for_each_number_in("/proc/self/task", count_thread, &census) != 0)
        /* The kernel allows this, which changes nothing, only to a thread that is alone. */
        census.has_others = !__libc_single_threaded && DC_SYSCALL(SYS_unshare, CLONE_THREAD) != 0;
    *slot = self;
    dc_unlock_with_signals(&lock, signal_mask);
    return !census.has_others;
}

static long perform_exit(const struct dc_syscall *syscall, void *caller)
{
    if (dc_owns_memory()) {
        dc_environment_release();
        int status = is_last_thread() ? dc_reports_finish(0) : 0;
        if (status != 0)
            DC_SYSCALL(SYS_exit_group, status);
    }
    return dc_perform_thread_exit(syscall, caller);
}

static long perform_exit_group(const struct dc_syscall *syscall, void *caller)
{
    struct dc_syscall changed = *syscall;
    if (dc_owns_memory())
        changed.registers[0] = dc_reports_finish((int)syscall->registers[0]);
    return dc_perform(&changed, caller);
}

DC_PERFORMS(SYS_exit, perform_exit);
DC_PERFORMS(SYS_exit_group, perform_exit_group);
