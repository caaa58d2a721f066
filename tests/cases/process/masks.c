// Whatever mask blocks SIGSYS, syscalls go on working and the program sees the mask that it set.
// expect: clean
// stock: only
// needs: kernel
// options: --trap-syscalls=yes
#include "process.h"

#include <poll.h>
#include <setjmp.h>
#include <sys/epoll.h>
#include <sys/select.h>

static volatile int handled;
static sigjmp_buf escape;

static void on_signal(int number)
{
    trapped_call();
    handled += is_blocked(SIGSYS) && is_blocked(number);
}

static void block_and_return(int number)
{
    (void)number;
    block_everything();
}

static void jump_out(int number)
{
    siglongjmp(escape, number);
}

static void *check_inherited(void *unused)
{
    NEED(is_blocked(SIGSYS));
    return unused;
}

static void check_waits(void)
{
    sigset_t all_but_one;
    sigfillset(&all_but_one);
    sigdelset(&all_but_one, SIGUSR1);
    struct epoll_event event;
    change_mask(SIG_BLOCK, SIGUSR1);
    NEED(signal(SIGUSR1, on_signal) == on_signal);
    handled = 0;
    NEED(raise(SIGUSR1) == 0 && sigsuspend(&all_but_one) == -1 && errno == EINTR);
    NEED(raise(SIGUSR1) == 0 && ppoll(NULL, 0, NULL, &all_but_one) == -1 && errno == EINTR);
    NEED(raise(SIGUSR1) == 0 && pselect(0, NULL, NULL, NULL, NULL, &all_but_one) == -1);
    NEED(raise(SIGUSR1) == 0 && epoll_pwait(epoll_create1(0), &event, 1, -1, &all_but_one) == -1);
    NEED(handled == 4 && !is_blocked(SIGSYS) && is_blocked(SIGUSR1));
}

int main(void)
{
    handle(SIGUSR1, on_signal, 0);
    NEED(raise(SIGUSR1) == 0 && handled == 1 && !is_blocked(SIGSYS));
    struct sigaction seen;
    NEED(sigaction(SIGUSR1, NULL, &seen) == 0 && seen.sa_handler == on_signal);
    NEED(!(seen.sa_flags & SA_SIGINFO) && sigismember(&seen.sa_mask, SIGSYS));
    check_waits();

    handle(SIGUSR2, block_and_return, SA_RESETHAND);
    NEED(raise(SIGUSR2) == 0 && !is_blocked(SIGSYS) && !is_blocked(SIGTERM));
    NEED(signal(SIGUSR2, SIG_IGN) == SIG_DFL);

    handle(SIGUSR2, jump_out, 0);
    if (sigsetjmp(escape, 1) == 0)
        NEED(raise(SIGUSR2) != 0);
    NEED(!is_blocked(SIGSYS));
    if (sigsetjmp(escape, 0) == 0)
        NEED(raise(SIGUSR2) != 0);
    NEED(is_blocked(SIGSYS));

    pthread_t thread;
    NEED(pthread_create(&thread, NULL, check_inherited, NULL) == 0);
    NEED(pthread_join(thread, NULL) == 0);
    return 0;
}
