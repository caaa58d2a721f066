# Signals: kernel/signal.c and fs/signalfd.c.
include <asm/siginfo.h>
include <linux/signal.h>
import "../common/time-types.spec"

# The kernel's set has 64 bits. It never reads the rest of libc's 1,024.
const signal_set_size(size) = min(size, sizeof(u64))

# The headers hold an older layout, for libc's sake.
struct action { ulong sa_handler; ulong sa_flags; ulong sa_restorer; byte sa_mask[8] }

syscall rt_sigaction(int signum, ptr act, oldact -> out struct action, size sigsetsize) {
    act -> in struct action { if sa_flags & SA_RESTORER { in sa_restorer } }
}

# With no valid `how`, the set is fetched and dropped. Unwinders test any address that way.
syscall rt_sigprocmask(int how, ptr set, oldset -> out byte[signal_set_size(sigsetsize)],
                       size sigsetsize) {
    in set
    if set { in how }
    if how == SIG_BLOCK || how == SIG_UNBLOCK || how == SIG_SETMASK {
        set -> in byte[signal_set_size(sigsetsize)]
    }
}

syscall rt_sigpending(set -> out byte[signal_set_size(sigsetsize)], size sigsetsize)
syscall rt_sigsuspend(mask -> in byte[signal_set_size(sigsetsize)], size sigsetsize)
syscall rt_sigtimedwait(set -> in byte[signal_set_size(sigsetsize)], info -> out siginfo_t,
                        timeout -> in timespec, size sigsetsize)
syscall pause()
syscall rt_sigreturn()
syscall restart_syscall()

syscall sigaltstack(ptr ss, old_ss -> out stack_t) {
    ss -> stack_t { in ss_flags; if !(ss_flags & SS_DISABLE) { in ss_sp, ss_size } }
}

syscall signalfd(fd fd, mask -> in byte[signal_set_size(sizemask)], size sizemask) {
    if fd == -1 { creates fd ret }
}
syscall signalfd4(fd fd, mask -> in byte[signal_set_size(sizemask)], size sizemask, int flags) {
    if fd == -1 { creates fd ret }
}

syscall kill(int pid, int sig)
syscall tkill(int tid, int sig)
syscall tgkill(int tgid, int tid, int sig)

# The value is a union that only the receiver interprets.
shape queued_signal(needs_number) = siginfo_t {
    if needs_number { in si_signo }
    in si_errno, si_code
    if si_code == SI_QUEUE || si_code == SI_USER { in si_pid, si_uid }
    ignore *
}

syscall rt_sigqueueinfo(int tgid, int sig, info -> queued_signal(false))
syscall rt_tgsigqueueinfo(int tgid, int tid, int sig, info -> queued_signal(false))
syscall pidfd_send_signal(fd pidfd, int sig, info -> queued_signal(true), uint flags)

if armhf {
    syscall rt_sigtimedwait_time64 as rt_sigtimedwait(set -> in byte[signal_set_size(sigsetsize)],
                                                      info -> out siginfo_t,
                                                      timeout -> timespec64_in, size sigsetsize)

    # The calls from when there were 32 signals.
    struct old_action { ulong sa_handler; ulong sa_mask; ulong sa_flags; ulong sa_restorer }
    syscall sigaction as rt_sigaction(int signum, ptr act, oldact -> out struct old_action) {
        act -> in struct old_action { if sa_flags & SA_RESTORER { in sa_restorer } }
    }
    syscall sigprocmask as rt_sigprocmask(int how, set -> in ulong, oldset -> out ulong) {
        if set { in how }
    }
    syscall sigpending as rt_sigpending(set -> out ulong)
    syscall sigsuspend as rt_sigsuspend(int unused1, int unused2, ulong mask) {
        ignore unused1, unused2
    }
    syscall sigreturn like rt_sigreturn
}
