/* A thread or a process ends. */
#include "catch.h"
#include "environment.h"

#include "internal/libc.h"
#include "internal/lifecycle.h"
#include "internal/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/single_threaded.h>

#define REMEMBERED_LEAVERS 256
#define MAX_NAPS 1000
#define NAP_NANOSECONDS 1000000

/* In the flags of /proc/PID/stat, its seventh field after the name. */
#define FIELDS_BEFORE_FLAGS 7
#define EXITING_OR_IO_WORKER 0x14

struct census {
    long self;
    bool has_others;
};

static struct dc_lock lock;
static atomic_bool main_thread_has_left;

/* Threads that are past our check, and may not have reached the kernel. Ids come round again. */
static atomic_long leavers[REMEMBERED_LEAVERS];
static atomic_uint leaver_count;

/* qemu-user lists a thread of its own with the program's. */
static long emulators_thread;

__attribute__((unused)) static void note_emulators_thread(long id, void *unused)
{
    (void)unused;
    if (id != DC_SYSCALL(SYS_gettid))
        emulators_thread = id;
}

void dc_threads_start(void)
{
    lock = (struct dc_lock){0};
    main_thread_has_left = false;
#ifdef __arm__
    if (!dc_libc.was_running)
        dc_for_each_number_in("/proc/self/task", note_emulators_thread, NULL);
#endif
}

/* Whether the thread will run no more of the program's code. */
static bool is_gone(long id)
{
    char buffer[64], status[256] = "";
    struct dc_text path = DC_TEXT(buffer);
    dc_text_format(&path, "/proc/self/task/%ld/stat", id);
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path.data, O_RDONLY | O_CLOEXEC);
    if (dc_failed(fd))
        return fd == -ENOENT || fd == -ESRCH;
    DC_SYSCALL(SYS_read, fd, status, sizeof status - 1);
    DC_SYSCALL(SYS_close, fd);
    const char *field = strrchr(status, ')');
    for (int i = 0; field && i < FIELDS_BEFORE_FLAGS; i++)
        field = strchr(field + 1, ' ');
    if (!field)
        return true;
    unsigned long flags = 0;
    while (*++field >= '0')
        flags = 10 * flags + (unsigned long)(*field - '0');
    return flags & EXITING_OR_IO_WORKER;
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
    if (census->has_others || id == census->self || id == emulators_thread)
        return;
    for (int naps = 0; !is_gone(id); naps++) {
        census->has_others = !is_leaver(id) || naps == MAX_NAPS;
        if (census->has_others)
            return;
        DC_SYSCALL(SYS_nanosleep, ((long[]){0, NAP_NANOSECONDS}));
    }
}

/* Its id as /proc has it, which may belong to an outer pid namespace. 0 without /proc. */
static long id_in_proc(void)
{
    char link[64] = "";
    DC_SYSCALL(SYS_readlink, "/proc/thread-self", link, sizeof link - 1);
    long id = 0;
    for (const char *digit = basename(link); *digit; digit++)
        id = 10 * id + *digit - '0';
    return id;
}

static bool is_last_thread(void)
{
    long self = DC_SYSCALL(SYS_gettid);
    atomic_long *place = &leavers[leaver_count++ % REMEMBERED_LEAVERS];
    *place = self;
    if (self == DC_SYSCALL(SYS_getpid))
        main_thread_has_left = true;
    if (!main_thread_has_left)
        return false;
    /* Nobody must wait for a thread that waits for the lock. */
    *place = 0;
    uint64_t signal_mask = dc_lock_without_signals(&lock);
    struct census census = {.self = id_in_proc()};
    if (!census.self || dc_for_each_number_in("/proc/self/task", count_thread, &census) != 0)
        /* The kernel allows this, which changes nothing, only to a thread that is alone. */
        census.has_others = !__libc_single_threaded && DC_SYSCALL(SYS_unshare, CLONE_THREAD) != 0;
    *place = self;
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
