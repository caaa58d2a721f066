# prctl: kernel/sys.c, security/commoncap.c and security/yama/. An argument that must be 0 is read.
include <linux/prctl.h>
include <linux/seccomp.h>
import "seccomp.spec"

const TASK_COMM_LEN = 16

syscall prctl(int option, ulong arg2, ulong arg3, ulong arg4, ulong arg5) {
    dispatch option {
        case PR_GET_DUMPABLE, PR_GET_KEEPCAPS, PR_GET_TIMING, PR_GET_SECCOMP, PR_GET_SECUREBITS,
             PR_GET_TIMERSLACK, PR_TASK_PERF_EVENTS_DISABLE, PR_TASK_PERF_EVENTS_ENABLE {}
        case PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_KEEPCAPS, PR_SET_TIMING, PR_CAPBSET_READ,
             PR_CAPBSET_DROP, PR_SET_TSC, PR_SET_SECUREBITS, PR_SET_TIMERSLACK, PR_SET_PTRACER,
             PR_SET_CHILD_SUBREAPER {
            in arg2
        }
        case PR_MCE_KILL, PR_MCE_KILL_GET, PR_SET_NO_NEW_PRIVS, PR_GET_NO_NEW_PRIVS,
             PR_SET_THP_DISABLE, PR_GET_THP_DISABLE, PR_CAP_AMBIENT, PR_GET_SPECULATION_CTRL,
             PR_SET_SPECULATION_CTRL, PR_SET_IO_FLUSHER, PR_GET_IO_FLUSHER,
             PR_SET_SYSCALL_USER_DISPATCH {
            in arg2, arg3, arg4, arg5
        }
        since 6.3 case PR_SET_MDWE, PR_GET_MDWE { in arg2, arg3, arg4, arg5 }
        since 6.4 case PR_SET_MEMORY_MERGE, PR_GET_MEMORY_MERGE { in arg2, arg3, arg4, arg5 }
        since 6.4 case PR_GET_AUXV { arg2 -> out byte[arg3] filled ret; in arg3, arg4, arg5 }
        case PR_TIMER_CREATE_RESTORE_IDS { in arg2, arg3, arg4, arg5 }
        case PR_FUTEX_HASH { in arg2; if arg2 == PR_FUTEX_HASH_SET_SLOTS { in arg3, arg4 } }
        case PR_RSEQ_SLICE_EXTENSION { in arg2, arg3, arg4, arg5 }

        case PR_GET_PDEATHSIG, PR_GET_CHILD_SUBREAPER, PR_GET_TSC { arg2 -> out int }
        case PR_GET_TID_ADDRESS { arg2 -> out ulong }
        case PR_SET_NAME { arg2 -> in string[TASK_COMM_LEN - 1] }
        case PR_GET_NAME { arg2 -> out byte[TASK_COMM_LEN] }
        case PR_SET_SECCOMP {
            in arg2
            if arg2 == SECCOMP_MODE_FILTER { arg3 -> seccomp_program }
        }
        case PR_SCHED_CORE {
            in arg2, arg3, arg4
            if arg2 == PR_SCHED_CORE_GET { arg5 -> out u64 } else { in arg5 }
        }
        case PR_SET_VMA {
            in arg2
            if arg2 == PR_SET_VMA_ANON_NAME { in arg3, arg4; arg5 -> in string }
        }
        case PR_SET_MM {
            in arg2, arg4, arg5
            switch arg2 {
                case PR_SET_MM_AUXV { arg3 -> in byte[arg4] }
                case PR_SET_MM_MAP_SIZE { arg3 -> out uint }
                case PR_SET_MM_MAP {
                    arg3 -> in struct prctl_mm_map within arg4 { auxv -> in byte[auxv_size] }
                }
                default { in arg3 }
            }
        }

        # Removed, or for other processors: refused whatever the arguments hold.
        case PR_GET_UNALIGN, PR_SET_UNALIGN, PR_GET_FPEMU, PR_SET_FPEMU, PR_GET_FPEXC, PR_SET_FPEXC,
             PR_GET_ENDIAN, PR_SET_ENDIAN, PR_MPX_ENABLE_MANAGEMENT, PR_MPX_DISABLE_MANAGEMENT,
             PR_SET_FP_MODE, PR_GET_FP_MODE, PR_SVE_SET_VL, PR_SVE_GET_VL, PR_SME_SET_VL,
             PR_SME_GET_VL, PR_PAC_RESET_KEYS, PR_PAC_SET_ENABLED_KEYS, PR_PAC_GET_ENABLED_KEYS,
             PR_SET_TAGGED_ADDR_CTRL, PR_GET_TAGGED_ADDR_CTRL, PR_RISCV_V_SET_CONTROL,
             PR_RISCV_V_GET_CONTROL, PR_RISCV_SET_ICACHE_FLUSH_CTX, PR_PPC_GET_DEXCR,
             PR_PPC_SET_DEXCR, PR_GET_SHADOW_STACK_STATUS, PR_SET_SHADOW_STACK_STATUS,
             PR_LOCK_SHADOW_STACK_STATUS, PR_GET_CFI, PR_SET_CFI {}
    }
}

syscall personality(uint persona)
