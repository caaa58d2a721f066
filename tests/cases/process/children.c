// Every way to make a thread or a process keeps its meaning.
// expect: clean
// stock: yes
// needs: kernel
// options: --trap-syscalls=yes
// libs: -lm
#include "process.h"

#include <fenv.h>
#include <linux/sched.h>
#include <sched.h>
#include <spawn.h>

static volatile int shared;

static int set_shared(void *value)
{
    trapped_call();
    shared = *(int *)value;
    return 5;
}

static void *rounds_up(void *unused)
{
    NEED(fegetround() == FE_UPWARD);
    return unused;
}

static void check_clone(int flags, int value, int expected)
{
    static char stack[1 << 16] __attribute__((aligned(16)));
    NEED(status_of(clone(set_shared, stack + sizeof stack, flags | SIGCHLD, &value)) == 5);
    NEED(shared == expected);
}

static void check_copy(long child)
{
    if (child == 0) {
        trapped_call();
        _exit(6);
    }
    NEED(status_of((pid_t)child) == 6);
}

static void check_vfork(void)
{
    pid_t child = vfork();
    if (child == 0) {
        shared = 9;
        block_everything();
        signal(SIGSYS, SIG_IGN);
        execl("/no/such/program", "program", NULL);
        _exit(errno);
    }
    NEED(status_of(child) == ENOENT && shared == 9);
    NEED(!is_blocked(SIGSYS) && signal(SIGSYS, SIG_DFL) == SIG_DFL);
}

int main(void)
{
    check_clone(0, 1, 0);
    check_clone(CLONE_VM, 2, 2);
    check_clone(CLONE_VM | CLONE_VFORK, 3, 3);
    check_copy(fork());
    check_copy(_Fork());
    check_copy(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    struct clone_args arguments = {.flags = CLONE_CLEAR_SIGHAND, .exit_signal = SIGCHLD};
    check_copy(bare_syscall(SYS_clone3, (long)&arguments, sizeof arguments, 0));
    NEED(syscall(SYS_clone3, &arguments, 0) == -1 && errno == EINVAL);
    check_vfork();

    pid_t child;
    char *words[] = {"sh", "-c", "exit 7", NULL};
    NEED(posix_spawn(&child, "/no/such/program", NULL, NULL, words, environ) == ENOENT);
    NEED(posix_spawnp(&child, "sh", NULL, NULL, words, environ) == 0 && status_of(child) == 7);

    pthread_t thread;
    NEED(fesetround(FE_UPWARD) == 0 && pthread_create(&thread, NULL, rounds_up, NULL) == 0);
    NEED(pthread_join(thread, NULL) == 0 && fegetround() == FE_UPWARD);
    NEED(wait(NULL) == -1 && errno == ECHILD);
    return 0;
}
