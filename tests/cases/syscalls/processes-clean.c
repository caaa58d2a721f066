// Children, ids, limits and scheduling.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/capability.h>
#include <linux/sched.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/times.h>

static pid_t child(void)
{
    pid_t pid = fork();
    if (pid == 0)
        _exit(3);
    return pid;
}

static void wait_for_children(void)
{
    int *status = FRESH(int);
    WRITES(*status, wait4(child(), status, 0, NULL) > 0);
    siginfo_t *info = FRESH(siginfo_t);
    pid_t pid = child();
    WRITES(info->si_status, syscall(SYS_waitid, P_ALL, unset(0), info, WEXITED | WNOWAIT, 0) == 0);
    NEED(info->si_pid == pid && waitpid(pid, NULL, 0) == pid);

    struct clone_args *arguments = FRESH(struct clone_args);
    int *pidfd = FRESH(int);
    arguments->flags = CLONE_PIDFD;
    arguments->pidfd = (uintptr_t)pidfd;
    arguments->exit_signal = SIGCHLD;
    arguments->stack = arguments->stack_size = arguments->set_tid = arguments->set_tid_size = 0;
    pid = syscall(SYS_clone3, arguments, sizeof *arguments);
    if (pid == 0)
        _exit(0);
    NEED(pid > 0 && waitid(P_PIDFD, *pidfd, info, WEXITED) == 0);
    NEED(execve(text("absent"), (char *[]){text("name"), NULL}, (char *[]){NULL}) < 0);
}

static void ask_identity(void)
{
    uid_t *ids = fresh(3 * sizeof *ids);
    FILLS(ids, 3 * sizeof *ids, getresuid(&ids[0], &ids[1], &ids[2]) == 0);
    struct __user_cap_header_struct *header = FRESH(struct __user_cap_header_struct);
    struct __user_cap_data_struct *sets = fresh(2 * sizeof *sets);
    header->version = 0;
    NEED(syscall(SYS_capget, header, NULL) == 0);
    header->pid = 0;
    FILLS(sets, 2 * sizeof *sets, syscall(SYS_capget, header, sets) == 0);
}

static void ask_limits_and_scheduling(void)
{
    struct rlimit64 *limit = FRESH(struct rlimit64);
    WRITES(*limit, getrlimit64(RLIMIT_CORE, limit) == 0);
    struct rusage *usage = FRESH(struct rusage);
    WRITES(*usage, syscall(SYS_getrusage, RUSAGE_CHILDREN, usage) == 0);
    struct tms *ticks = FRESH(struct tms);
    WRITES(*ticks, syscall(SYS_times, ticks) != -1);

    cpu_set_t *cpus = FRESH(cpu_set_t);
    FILLS(cpus, sizeof(long), syscall(SYS_sched_getaffinity, 0, sizeof *cpus, cpus) > 0);
    NEED(syscall(SYS_sched_setaffinity, 0, sizeof *cpus, cpus) == 0);
    char *attributes = fresh(48);
    FILLS(attributes, 48, syscall(SYS_sched_getattr, 0, attributes, 48, 0) == 0);
    NEED(syscall(SYS_sched_setattr, 0, attributes, 0) == 0);
}

int main(void)
{
    wait_for_children();
    ask_identity();
    ask_limits_and_scheduling();
    return 0;
}
