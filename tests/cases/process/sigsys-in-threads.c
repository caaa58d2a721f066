// A SIGSYS that all threads block wakes the one that awaits it, and disturbs no other.
// expect: clean
// stock: yes
// needs: x86_64
#include "process.h"

#include <poll.h>

static int ends[2];
static volatile int is_taken;

static void *await_twice(void *set)
{
    siginfo_t info;
    NEED(sigwaitinfo(set, &info) == SIGSYS && info.si_code == SI_USER);
    NEED(write(ends[1], "x", 1) == 1);
    NEED(sigwaitinfo(set, &info) == SIGSYS);
    is_taken = 1;
    return NULL;
}

static pid_t send_soon(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(usleep(50000) || kill(getppid(), SIGSYS));
    return child;
}

int main(void)
{
    sigset_t set;
    pthread_t thread;
    alarm(30);
    NEED(sigemptyset(&set) == 0 && sigaddset(&set, SIGSYS) == 0 && pipe(ends) == 0);
    change_mask(SIG_BLOCK, SIGSYS);
    NEED(pthread_create(&thread, NULL, await_twice, &set) == 0);
    pid_t child = send_soon();
    NEED(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, -1) == 1 && status_of(child) == 0);
    change_mask(SIG_UNBLOCK, SIGSYS);
    change_mask(SIG_BLOCK, SIGSYS);
    child = send_soon();
    while (!is_taken)
        continue;
    return status_of(child) || pthread_join(thread, NULL);
}
