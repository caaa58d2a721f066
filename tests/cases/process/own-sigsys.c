// The program can handle, block, await, ignore and die of a SIGSYS that is sent to it.
// expect: clean
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
#include "process.h"

#include <sys/resource.h>
#include <sys/signalfd.h>

static volatile int handled;

static void on_sigsys(int number)
{
    trapped_call();
    handled += number == SIGSYS;
}

static void check_pending(void)
{
    sigset_t set;
    change_mask(SIG_BLOCK, SIGSYS);
    NEED(kill(getpid(), SIGSYS) == 0 && handled == 1);
    NEED(sigpending(&set) == 0 && sigismember(&set, SIGSYS));
    change_mask(SIG_UNBLOCK, SIGSYS);
    NEED(handled == 2);

    change_mask(SIG_BLOCK, SIGSYS);
    NEED(raise(SIGSYS) == 0 && sigwaitinfo(&set, NULL) == SIGSYS);
    struct signalfd_siginfo info;
    int fd = signalfd(-1, &set, 0);
    NEED(raise(SIGSYS) == 0 && read(fd, &info, sizeof info) > 0 && info.ssi_signo == SIGSYS);
    sigemptyset(&set);
    NEED(raise(SIGSYS) == 0 && handled == 2 && sigsuspend(&set) == -1 && handled == 3);
    NEED(is_blocked(SIGSYS));
    change_mask(SIG_UNBLOCK, SIGSYS);
    NEED(handled == 3);
}

int main(int count, char **words)
{
    if (count > 1)
        return !(is_blocked(SIGSYS) && signal(SIGSYS, SIG_DFL) == SIG_IGN);
    NEED(signal(SIGSYS, on_sigsys) == SIG_DFL);
    trapped_call();
    NEED(handled == 0 && raise(SIGSYS) == 0 && handled == 1);
    check_pending();
    NEED(system("true") == 0 && signal(SIGSYS, SIG_IGN) == on_sigsys && raise(SIGSYS) == 0);

    pid_t child = fork();
    if (child == 0) {
        change_mask(SIG_BLOCK, SIGSYS);
        NEED(execl(words[0], words[0], "inherits", NULL) != -1);
    }
    NEED(status_of(child) == 0);

    child = fork();
    if (child == 0) {
        NEED(setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0);
        signal(SIGSYS, SIG_DFL);
        _exit(raise(SIGSYS));
    }
    NEED(status_of(child) == 128 + SIGSYS);
    return 0;
}
