/* Does what its arguments say, one step after another. A step that fails exits with status 2. */
#include "../../cases/case.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <spawn.h>
#include <stdbool.h>
#include <sys/prctl.h>

#define NOBODY 65534
#define IS(name) (strcmp(step, name) == 0)

static void send_unset(void)
{
    NEED(write(scratch(), fresh(64), 64) == 64);
}

/* The calls are numbers with commas between them. */
static void set_filter(char *calls, uint32_t for_those, uint32_t for_others)
{
    struct sock_filter rules[1024] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0)};
    unsigned short count = 1;
    for (char *call; (call = strsep(&calls, ","));) {
        rules[count++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, atoi(call), 0, 1);
        rules[count++] = (struct sock_filter)BPF_STMT(BPF_RET, for_those);
    }
    rules[count++] = (struct sock_filter)BPF_STMT(BPF_RET, for_others);
    NEED(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0);
    NEED(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){count, rules}) == 0);
}

static void exit_as(pid_t child)
{
    int status;
    NEED(waitpid(child, &status, __WALL) == child);
    exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static void go_on_in(pid_t child)
{
    if (child)
        exit_as(child);
}

static void drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    NEED(prctl(PR_CAPBSET_DROP, CAP_SYS_ADMIN, 0, 0, 0) == 0);
    NEED(syscall(SYS_capset, &header, none) == 0);
}

static void find_own_children_only(void)
{
    siginfo_t info;
    NEED(waitpid(-1, NULL, __WALL) == -1 && errno == ECHILD);
    NEED(waitpid(-1, NULL, __WCLONE) == -1 && errno == ECHILD);
    pid_t silent = syscall(SYS_clone, 0, 0, 0, 0, 0);
    if (silent == 0)
        _exit(0);
    NEED(waitpid(-1, NULL, __WALL) == silent);
    NEED(waitid(P_ALL, 0, &info, WEXITED | __WALL) == -1 && errno == ECHILD);
}

static void answer_a_line(void)
{
    char line[64];
    NEED(read(STDIN_FILENO, line, sizeof line) > 0 && write(STDOUT_FILENO, "\n", 1) == 1);
}

static bool take_plain_step(const char *step)
{
    char byte;
    if (IS("bug"))
        send_unset();
    else if (IS("fork"))
        go_on_in(fork());
    else if (IS("close-stderr"))
        close(STDERR_FILENO);
    else if (IS("nobody"))
        NEED(setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(NOBODY) == 0);
    else if (IS("effective-nobody"))
        NEED(seteuid(NOBODY) == 0);
    else if (IS("effective-root"))
        NEED(seteuid(0) == 0);
    else if (IS("no-capabilities"))
        drop_capabilities();
    else if (IS("umask"))
        umask(0);
    else if (IS("subreaper"))
        NEED(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    else if (IS("new-pids"))
        go_on_in(syscall(SYS_clone, CLONE_NEWPID | SIGCHLD, 0, 0, 0, 0));
    else if (IS("childless"))
        find_own_children_only();
    else if (IS("answer"))
        answer_a_line();
    else if (IS("await-end"))
        NEED(read(STDIN_FILENO, &byte, 1) == 0);
    else
        return false;
    return true;
}

static void execute(const char *step, char **command)
{
    pid_t child;
    if (IS("exec"))
        execvp(command[0], command);
    else if (IS("execl"))
        execl(command[0], command[0], command[1], (char *)NULL);
    else if (IS("execlp"))
        execlp(command[0], command[0], command[1], (char *)NULL);
    else if (IS("execle"))
        execle(command[0], command[0], command[1], (char *)NULL, (char *[]){NULL});
    else if (IS("fexecve"))
        fexecve(open(command[0], O_PATH), command, environ);
    else if (IS("syscall"))
        syscall(SYS_execve, command[0], command, NULL);
    else if (IS("spawn") && posix_spawnp(&child, command[0], NULL, NULL, command, environ) == 0)
        exit_as(child);
    NEED(!"the command ran");
}

int main(int count, char **words)
{
    for (const char *step; (step = *++words);) {
        if (take_plain_step(step))
            continue;
        char *argument = *++words;
        if (IS("chroot"))
            NEED(chroot(argument) == 0 && chdir("/") == 0);
        else if (IS("kill-on"))
            set_filter(argument, SECCOMP_RET_KILL_PROCESS, SECCOMP_RET_ALLOW);
        else if (IS("allow-only"))
            set_filter(argument, SECCOMP_RET_ALLOW, SECCOMP_RET_KILL_PROCESS);
        else if (IS("failing-exec"))
            NEED(execv(argument, (char *[]){argument, NULL}) == -1);
        else if (IS("allocate-mib"))
            free(fresh((size_t)atoi(argument) << 20));
        else
            execute(step, words);
    }
    return 0;
}
