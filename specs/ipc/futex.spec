# Futexes: kernel/futex/syscalls.c.
include <linux/futex.h>
import "../common/time-types.spec"

# A wake uses the word's address alone, and may rightly come after the word was freed.
# Where a command takes no time, `timeout` is the manual page's val2.
syscall futex(ptr uaddr, int futex_op, u32 val, ptr timeout, ptr uaddr2, u32 val3) {
    let command = futex_op & FUTEX_CMD_MASK
    dispatch command {
        case FUTEX_WAKE { in uaddr, val }
        case FUTEX_WAKE_BITSET { in uaddr, val, val3 }
        case FUTEX_WAKE_OP { in uaddr, val, val3; timeout: in u32; uaddr2 -> inout u32 }
        case FUTEX_WAIT { uaddr -> in u32; in val }
        case FUTEX_WAIT_BITSET { uaddr -> in u32; in val, val3 }
        case FUTEX_REQUEUE { in uaddr, val, uaddr2; timeout: in u32 }
        case FUTEX_CMP_REQUEUE { uaddr -> in u32; in val, uaddr2, val3; timeout: in u32 }
        case FUTEX_LOCK_PI, FUTEX_LOCK_PI2, FUTEX_TRYLOCK_PI, FUTEX_UNLOCK_PI { uaddr -> inout u32 }
        case FUTEX_WAIT_REQUEUE_PI { uaddr -> in u32; in val; uaddr2 -> inout u32 }
        case FUTEX_CMP_REQUEUE_PI {
            uaddr -> in u32
            in val, val3
            timeout: in u32
            uaddr2 -> inout u32
        }
        case FUTEX_FD {} # removed
    }
    # The kernel then clears the word, and the robust list's pending entry.
    if futex_op & FUTEX_ROBUST_UNLOCK {
        if command != FUTEX_UNLOCK_PI { uaddr -> out u32 }
        if futex_op & FUTEX_ROBUST_LIST32 { uaddr2 -> out u32 } else { uaddr2 -> out u64 }
    }
    switch command {
        case FUTEX_WAIT, FUTEX_WAIT_BITSET, FUTEX_WAIT_REQUEUE_PI, FUTEX_LOCK_PI, FUTEX_LOCK_PI2 {
            if call.number == __NR_futex {
                timeout -> in timespec
            } else {
                timeout -> timespec64_in
            }
        }
    }
}

if armhf { syscall futex_time64 like futex }

syscall futex_waitv(ptr waiters, uint nr_futexes, uint flags, timeout -> timespec64_in,
                    int clockid) {
    waiters -> in struct futex_waitv[nr_futexes <= FUTEX_WAITV_MAX ? nr_futexes : 0] {
        uaddr -> in u32
    }
    if timeout { in clockid }
}

since 6.7 syscall futex_wake(ulong uaddr, ulong mask, int nr, uint flags)
since 6.7 syscall futex_wait(uaddr -> in u32, ulong val, ulong mask, uint flags,
                             timeout -> timespec64_in, int clockid) {
    if timeout { in clockid }
}
since 6.7 syscall futex_requeue(ptr waiters, uint flags, int nr_wake, int nr_requeue) {
    waiters -> in struct futex_waitv[2] {
        if index == 0 { in val; uaddr -> in u32 } else { in uaddr }
    }
}

# The kernel walks the list only when the thread ends.
syscall set_robust_list(ulong head, size len)
syscall get_robust_list(int pid, head_ptr -> out ulong, len_ptr -> out size)
