#include "spawn.h"

#include "protocol.h"

#include "runtime/base/private-fd.h"
#include "runtime/base/signal-mask.h"
#include "runtime/base/text.h"
#include "runtime/modules/modules.h"
#include "runtime/process/handover.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/capability.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define STACK_SIZE 16384
#define NOBODY 65534

/* Shared with the two children, which therefore make raw syscalls only. */
struct launch {
    _Alignas(16) char starter_stack[STACK_SIZE];
    _Alignas(16) char reporter_stack[STACK_SIZE];
    char paths[2][PATH_MAX];
    int socket;
};

static void become_reporter(void *argument)
{
    struct launch *launch = argument;
    /* Out of reach of the terminal's signals, which the program may survive. */
    DC_SYSCALL(SYS_setsid);
    char buffer[16];
    struct dc_text socket = DC_TEXT(buffer);
    dc_text_format(&socket, "%ld", DC_SYSCALL(SYS_fcntl, launch->socket, F_DUPFD, 3));
    const char *arguments[] = {DC_REPORTER_NAME, "--serve", socket.data, NULL};
    const char *environment[] = {NULL};
    for (size_t i = 0; i < DC_COUNT(launch->paths); i++)
        DC_SYSCALL(SYS_execve, launch->paths[i], arguments, environment);
}

/* exec would make the reporter an ordinary child, so a go-between starts it and leaves it. */
static void run_starter(void *argument)
{
    struct launch *launch = argument;
    dc_clone(CLONE_VM | CLONE_VFORK | SIGCHLD, launch->reporter_stack + STACK_SIZE, become_reporter,
             launch);
}

/* All orphans come back to process 1, so there the go-between stays, with no rights. */
static void run_keeper(void *launch)
{
    DC_SYSCALL(SYS_setsid);
    DC_SYSCALL(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
    run_starter(launch);
    DC_SYSCALL(SYS_chdir, "/");
    DC_SYSCALL(SYS_setgroups, 0);
    DC_SYSCALL(SYS_setresgid, NOBODY, NOBODY, NOBODY);
    DC_SYSCALL(SYS_setresuid, NOBODY, NOBODY, NOBODY);
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    DC_SYSCALL(SYS_capset, &header, none);
    DC_SYSCALL(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1);
    DC_SYSCALL(SYS_prctl, PR_SET_DUMPABLE, 0);
    dc_close_all_fds();
    while (DC_SYSCALL(SYS_wait4, -1, NULL, __WALL) != -ECHILD)
        continue;
}

static bool is_subreaper(void)
{
    int answer = 0;
    DC_SYSCALL(SYS_prctl, PR_GET_CHILD_SUBREAPER, &answer);
    return answer;
}

bool dc_adopts_orphans(void)
{
    return DC_SYSCALL(SYS_getpid) == 1 || is_subreaper();
}

static void find_reporter(struct launch *launch)
{
    /* qemu-user can run the host's reporter, and without binfmt_misc only that one. */
    static const char emulators_folder[] = "../x86_64-linux-gnu/";
    static const char *const folders[] = {"", emulators_folder};
    const struct dc_module *runtime = dc_module_at((uintptr_t)find_reporter);
    const char *last_slash = runtime ? strrchr(runtime->path, '/') : NULL;
    for (size_t i = 0; last_slash && i < DC_COUNT(folders); i++) {
        struct dc_text path = DC_TEXT(launch->paths[i]);
        dc_text_format(&path, "%.*s/%s" DC_REPORTER_NAME, (int)(last_slash - runtime->path),
                       runtime->path, folders[i]);
    }
}

static void start_orphan(struct launch *launch)
{
    bool was_subreaper = is_subreaper();
    if (was_subreaper)
        DC_SYSCALL(SYS_prctl, PR_SET_CHILD_SUBREAPER, 0);
    /* A child with no exit signal is hidden from wait. qemu-user offers only a plain fork. */
    uint64_t pending = dc_pending_signals();
    void *stack_top = launch->starter_stack + STACK_SIZE;
    long starter = dc_clone(CLONE_VM | CLONE_UNTRACED, stack_top, run_starter, launch);
    bool is_plain_fork = starter == -EINVAL;
    if (is_plain_fork)
        starter = dc_clone(SIGCHLD, stack_top, run_starter, launch);
    while (starter > 0 && DC_SYSCALL(SYS_wait4, starter, NULL, __WALL) == -EINTR)
        continue;
    if (is_plain_fork)
        dc_discard_own_signal(SIGCHLD, pending);
    if (was_subreaper)
        DC_SYSCALL(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
}

int dc_spawn_reporter(int socket)
{
    struct launch *launch = dc_refused_calls[SYS_clone] ? NULL : dc_pages_map(sizeof *launch);
    if (!launch)
        return 0;
    launch->socket = socket;
    find_reporter(launch);
    long keeper = 0;
    if (DC_SYSCALL(SYS_getpid) == 1)
        keeper = dc_clone(CLONE_UNTRACED, launch->starter_stack + STACK_SIZE, run_keeper, launch);
    if (keeper <= 0)
        start_orphan(launch);
    dc_pages_unmap(launch, sizeof *launch);
    return keeper > 0 ? (int)keeper : 0;
}
