// Clocks, names and the log. adjtimex reads only what its modes name.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <sys/klog.h>
#include <sys/sysinfo.h>
#include <sys/timex.h>
#include <sys/utsname.h>

int main(void)
{
    int64_t *resolution = fresh(16);
    FILLS(resolution, 16,
          syscall(SYS_WIDE(clock_getres, _time64), CLOCK_MONOTONIC, resolution) == 0);
    struct timex *clock = FRESH(struct timex);
    clock->modes = ADJ_ESTERROR;
    clock->esterror = 1000;
    WRITES(clock->tick, syscall(SYS_adjtimex, clock) >= 0);
    clock = FRESH(struct timex);
    clock->modes = ADJ_OFFSET_SS_READ;
    WRITES(clock->offset, syscall(SYS_clock_adjtime, CLOCK_REALTIME, clock) >= 0);

    struct utsname *names = FRESH(struct utsname);
    WRITES(*names, uname(names) == 0);
    NEED(sethostname(text(names->nodename), strlen(names->nodename)) == 0);
    struct sysinfo *memory = FRESH(struct sysinfo);
    WRITES(memory->totalram, sysinfo(memory) == 0);
    char *log = fresh(4096);
    FILLS(log, 8, klogctl(3 /* read all */, log, 4096) > 8);
    NEED(syscall(SYS_delete_module, text("absent"), 0) < 0);
    NEED(syscall(SYS_reboot, 0, 0, 0, unset(0)) < 0);
    return 0;
}
