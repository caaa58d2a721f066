// An ignored signal wakes nobody, even if its thread is just then unwinding or in a trap.
// expect: clean
// stock: yes
// needs: kernel
#include "process.h"

#include <sys/epoll.h>

#define ROUNDS 3000

static int ends[2];
static volatile sig_atomic_t handled;

static void *await_end(void *unused)
{
    int poller = epoll_create1(0);
    struct epoll_event event = {.events = EPOLLIN};
    NEED(epoll_ctl(poller, EPOLL_CTL_ADD, ends[0], &event) == 0);
    NEED(epoll_wait(poller, &event, 1, -1) == 1);
    return unused;
}

static void count(int number)
{
    handled += number == SIGWINCH;
}

int main(void)
{
    pthread_t thread;
    NEED(pipe(ends) == 0 && pthread_create(&thread, NULL, await_end, NULL) == 0);
    /* From glibc 2.41 on, fork itself blocks all signals, so the child waits until it has returned.
     */
    int go[2];
    NEED(pipe(go) == 0);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        NEED(read(go[0], &(char){0}, 1) == 1);
        for (int i = 0; i < ROUNDS; i++)
            NEED(kill(parent, SIGWINCH) == 0 && kill(parent, SIGCHLD) == 0 && usleep(20) == 0);
        _exit(0);
    }
    NEED(write(go[1], "x", 1) == 1);
    while (waitpid(child, NULL, WNOHANG) == 0) {
        trapped_call();
        handle(SIGUSR1, count, 0);
    }
    NEED(write(ends[1], "x", 1) == 1 && pthread_join(thread, NULL) == 0);

    handle(SIGWINCH, count, 0);
    NEED(raise(SIGWINCH) == 0 && handled == 1);
    return 0;
}
