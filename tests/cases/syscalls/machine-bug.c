// Unset times, names and images, in calls that the kernel refuses.
// expect: Syscall param adjtimex(buf).tick points to uninitialised
// expect: Syscall param clock_settime(tp).tv_nsec points to uninitialised
// expect: Syscall param sethostname(name) points to uninitialised
// expect: Syscall param init_module(module_image) points to uninitialised
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <sys/timex.h>

int main(void)
{
    struct timex clock = {.modes = ADJ_TICK};
    UNSET(clock.tick);
    NEED(syscall(SYS_adjtimex, &clock) < 0);
    int64_t now[2] = {0};
    UNSET(now[1]);
    NEED(syscall(SYS_WIDE(clock_settime, 64), CLOCK_MONOTONIC, now) < 0);
    NEED(sethostname(fresh(100), 100) < 0);
    NEED(syscall(SYS_init_module, fresh(100), 100, "") < 0);
    return 0;
}
