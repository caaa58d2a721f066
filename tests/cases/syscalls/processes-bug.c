// Unset arguments of a child, a limit and a priority, and a status that was never stored.
// expect: Syscall param execve(argv)[1] points to uninitialised
// expect: Syscall param clone3(cl_args).exit_signal points to uninitialised
// expect: Syscall param capget(hdrp).pid points to uninitialised
// expect: Syscall param prlimit64(new_limit).rlim_max points to uninitialised
// expect: Syscall param sched_setparam(param).sched_priority points to uninitialised
// expect: Syscall param setpriority(prio) contains uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/capability.h>
#include <linux/sched.h>
#include <sched.h>
#include <sys/resource.h>

int main(void)
{
    execve("absent", (char *[]){"name", unset_text("argument"), NULL}, (char *[]){NULL});
    struct clone_args refused = {.flags = CLONE_THREAD};
    UNSET(refused.exit_signal);
    NEED(syscall(SYS_clone3, &refused, sizeof refused) < 0);

    struct __user_cap_header_struct *header = FRESH(struct __user_cap_header_struct);
    header->version = _LINUX_CAPABILITY_VERSION_3;
    syscall(SYS_capget, header, fresh(24));

    struct rlimit64 limit = {0};
    UNSET(limit.rlim_max);
    setrlimit64(RLIMIT_CORE, &limit);
    sched_setparam(0, FRESH(struct sched_param));

    int ends[2], status = 0;
    NEED(pipe(ends) == 0);
    pid_t pid = fork();
    if (pid == 0)
        _exit(close(ends[1]) || read(ends[0], &status, 1));
    UNSET(status);
    NEED(waitpid(pid, &status, WNOHANG) == 0);
    syscall(SYS_setpriority, PRIO_PROCESS, pid, status);
    return 0;
}
