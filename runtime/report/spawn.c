#include "spawn.h"

#include "internal/text.h"
#include "modules.h"
#include "own-signals.h"
#include "protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define STACK_SIZE 16384
#define FDS_TO_CLOSE_SINGLY 4096

/* Shared with the two children, which therefore make raw syscalls only. */
struct launch {
    _Alignas(16) char starter_stack[STACK_SIZE];
    _Alignas(16) char reporter_stack[STACK_SIZE];
    char paths[2][PATH_MAX];
    int socket;
    bool starter_stays;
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

/*
 * exec would make the reporter an ordinary child, so this go-between starts it and leaves it an
 * orphan. If orphans come back to the program, it stays as the parent instead.
 */
static void run_starter(void *argument)
{
    struct launch *launch = argument;
    if (launch->starter_stays)
        DC_SYSCALL(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1);
    dc_clone(CLONE_VM | CLONE_VFORK | SIGCHLD, launch->reporter_stack + STACK_SIZE, become_reporter,
             launch);
    if (!launch->starter_stays)
        return;
    if (dc_failed(DC_SYSCALL(SYS_close_range, 0, UINT_MAX)))
        for (int fd = 0; fd < FDS_TO_CLOSE_SINGLY; fd++)
            DC_SYSCALL(SYS_close, fd);
    while (DC_SYSCALL(SYS_wait4, -1, NULL, __WALL) != -ECHILD)
        continue;
}

static bool adopts_orphans(void)
{
    int is_subreaper = 0;
    DC_SYSCALL(SYS_prctl, PR_GET_CHILD_SUBREAPER, &is_subreaper);
    return is_subreaper || DC_SYSCALL(SYS_getpid) == 1;
}

static void find_reporter(struct launch *launch)
{
    /* qemu-user can run the host's reporter, and without binfmt_misc only that one. */
    static const char *const folders[] = {"", "../x86_64-linux-gnu/"};
    const struct dc_module *runtime = dc_module_at((uintptr_t)find_reporter);
    const char *last_slash = runtime ? strrchr(runtime->path, '/') : NULL;
    for (size_t i = 0; last_slash && i < DC_COUNT(folders); i++) {
        struct dc_text path = DC_TEXT(launch->paths[i]);
        dc_text_format(&path, "%.*s/%s" DC_REPORTER_NAME, (int)(last_slash - runtime->path),
                       runtime->path, folders[i]);
    }
}

void dc_spawn_reporter(int socket)
{
    struct launch *launch = dc_pages_map(sizeof *launch);
    if (!launch)
        return;
    launch->socket = socket;
    launch->starter_stays = adopts_orphans();
    find_reporter(launch);

    /* A child with no exit signal is hidden from wait. qemu-user offers only a plain fork. */
    uint64_t pending = dc_pending_signals();
    void *stack_top = launch->starter_stack + STACK_SIZE;
    long starter = dc_clone(CLONE_VM | CLONE_UNTRACED, stack_top, run_starter, launch);
    bool is_plain_fork = starter == -EINVAL;
    if (is_plain_fork) {
        launch->starter_stays = false;
        starter = dc_clone(SIGCHLD, stack_top, run_starter, launch);
    }
    if (starter > 0 && launch->starter_stays)
        return;
    while (starter > 0 && DC_SYSCALL(SYS_wait4, starter, NULL, __WALL) == -EINTR)
        continue;
    if (is_plain_fork)
        dc_discard_own_signal(SIGCHLD, pending);
    dc_pages_unmap(launch, sizeof *launch);
}
