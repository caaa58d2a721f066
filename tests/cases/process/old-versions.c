// A program that was linked long ago gets libc's functions of that time.
// expect: clean
// stock: only
// needs: x86_64
#include "process.h"

#include <spawn.h>

/* It gave a file with no #! line to the shell, and its timers were small integers. */
__asm__(".symver posix_spawn, posix_spawn@GLIBC_2.2.5");
int old_timer_create(clockid_t clock, struct sigevent *event, int *timer);
int old_timer_gettime(int timer, struct itimerspec *left);
__asm__(".symver old_timer_create, timer_create@GLIBC_2.2.5");
__asm__(".symver old_timer_gettime, timer_gettime@GLIBC_2.2.5");

int main(void)
{
    int fd = open("script", O_WRONLY | O_CREAT | O_TRUNC, 0700);
    NEED(write(fd, "exit 3\n", 7) == 7 && close(fd) == 0);
    pid_t child;
    NEED(posix_spawn(&child, "./script", NULL, NULL, (char *[]){"script", NULL}, environ) == 0);
    NEED(status_of(child) == 3);

    timer_t other;
    int timer;
    struct sigevent quiet = {.sigev_notify = SIGEV_NONE};
    struct itimerspec left = {.it_value.tv_sec = 50};
    NEED(timer_create(CLOCK_MONOTONIC, &quiet, &other) == 0);
    NEED(timer_settime(other, 0, &left, NULL) == 0);
    NEED(old_timer_create(CLOCK_MONOTONIC, &quiet, &timer) == 0);
    NEED(old_timer_gettime(timer, &left) == 0 && left.it_value.tv_sec == 0);
    return 0;
}
