# The scheduler: kernel/sched/core.c, kernel/sched/membarrier.c and kernel/rseq.c.
include <linux/membarrier.h>
include <linux/rseq.h>
include <linux/sched.h>
include <linux/sched/types.h>
import "../common/time-types.spec"

# Later headers leave struct sched_param to libc.
struct priority { int sched_priority }

syscall sched_yield()
syscall sched_get_priority_max(int policy)
syscall sched_get_priority_min(int policy)
syscall sched_getscheduler(int pid)
syscall sched_setscheduler(int pid, int policy, param -> in struct priority)
syscall sched_getparam(int pid, param -> out struct priority)
syscall sched_setparam(int pid, param -> in struct priority)

syscall sched_rr_get_interval(int pid, tp -> out timespec)
if armhf {
    syscall sched_rr_get_interval_time64 as sched_rr_get_interval(int pid, tp -> out timespec64)
}

syscall sched_getattr(int pid, ptr attr, uint size, uint flags) {
    attr -> out byte[size] filled view(struct sched_attr, attr).size
}

syscall sched_setattr(int pid, ptr attr, uint flags) {
    attr -> struct sched_attr {
        in size, sched_flags, sched_policy
        limit size ? size : SCHED_ATTR_SIZE_VER0
        if !(sched_flags & SCHED_FLAG_KEEP_PARAMS) {
            in sched_priority
            if !(sched_flags & SCHED_FLAG_KEEP_POLICY) {
                switch sched_policy {
                    case SCHED_NORMAL, SCHED_BATCH { in sched_nice }
                    case SCHED_DEADLINE { in sched_runtime, sched_deadline, sched_period }
                }
            }
        }
        if sched_flags & SCHED_FLAG_UTIL_CLAMP_MIN { in sched_util_min }
        if sched_flags & SCHED_FLAG_UTIL_CLAMP_MAX { in sched_util_max }
        tail: in byte[]
    }
}

# The kernel reads as many words as it has CPUs for. Only the first is sure to be among them.
syscall sched_setaffinity(int pid, uint cpusetsize, mask -> in byte[min(cpusetsize, sizeof(long))])
syscall sched_getaffinity(int pid, uint cpusetsize, mask -> out byte[cpusetsize] filled ret)
syscall getcpu(cpu -> out uint, node -> out uint)

syscall membarrier(int cmd, uint flags, int cpu_id) {
    if flags & MEMBARRIER_CMD_FLAG_CPU { in cpu_id }
}

syscall rseq(ptr rseq, u32 rseq_len, int flags, u32 sig) {
    rseq -> struct rseq within rseq_len {
        if !(flags & RSEQ_FLAG_UNREGISTER) { in rseq_cs }
        ignore *
    }
    # The kernel updates the area whenever the thread moves, and later kernels have more fields.
    rseq -> shared byte[rseq_len]
}
syscall rseq_slice_yield()
