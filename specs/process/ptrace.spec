# Looking into other processes: kernel/ptrace.c, arch/*/kernel/ptrace.c, mm/process_vm_access.c.
include <sys/user.h>
include <asm/siginfo.h>
include <linux/elf.h>
include <linux/filter.h>
include <linux/kcmp.h>
include <linux/ptrace.h>
include <linux/uio.h>
import "../common/iovec.spec"

if x86_64 {
    include <asm/ldt.h>
    include <asm/prctl.h>
    type registers = struct user_regs_struct
    type float_registers = struct user_fpregs_struct
} else {
    type registers = struct user_regs
    type float_registers = struct user_fpregs
}

# `addr` is an address in the other process, unless a case says otherwise.
syscall ptrace(long request, int pid, ulong addr, ulong data) {
    if request != PTRACE_TRACEME { in pid }
    dispatch request {
        case PTRACE_TRACEME, PTRACE_ATTACH, PTRACE_KILL, PTRACE_INTERRUPT, PTRACE_LISTEN {}
        case PTRACE_CONT, PTRACE_SYSCALL, PTRACE_SINGLESTEP, PTRACE_DETACH, PTRACE_SETOPTIONS,
             PTRACE_OLDSETOPTIONS {
            in data
        }
        case PTRACE_SEIZE, PTRACE_POKETEXT, PTRACE_POKEDATA, PTRACE_POKEUSR { in addr, data }
        case PTRACE_PEEKTEXT, PTRACE_PEEKDATA, PTRACE_PEEKUSR { in addr; data -> out ulong }
        case PTRACE_GETEVENTMSG { data -> out ulong }

        case PTRACE_GETREGS { data -> out registers }
        case PTRACE_SETREGS { data -> in registers }
        case PTRACE_GETFPREGS { data -> out float_registers }
        case PTRACE_SETFPREGS { data -> in float_registers }
        case PTRACE_GETREGSET {
            in addr
            data -> struct iovec { inout iov_len; iov_base -> out byte[iov_len] filled iov_len }
        }
        case PTRACE_SETREGSET {
            in addr
            # The kernel cuts the length to the set's own, which for most sets depends on the CPU.
            data -> struct iovec {
                inout iov_len
                switch addr {
                    case NT_PRSTATUS { iov_base -> in registers within iov_len }
                    case NT_PRFPREG { iov_base -> in float_registers within iov_len }
                    default { iov_base -> in u32 within iov_len }
                }
            }
        }

        case PTRACE_GETSIGINFO { data -> out siginfo_t }
        case PTRACE_SETSIGINFO { data -> siginfo_t { in si_signo, si_errno, si_code; ignore * } }
        case PTRACE_PEEKSIGINFO {
            addr -> in struct ptrace_peeksiginfo_args
            data -> out siginfo_t[view(struct ptrace_peeksiginfo_args, addr).nr] filled ret
        }
        case PTRACE_GETSIGMASK { in addr; data -> out u64 }
        case PTRACE_SETSIGMASK { in addr; data -> in u64 }

        case PTRACE_GET_SYSCALL_INFO, PTRACE_GET_RSEQ_CONFIGURATION {
            in addr
            data -> out byte[addr] filled ret
        }
        case PTRACE_SET_SYSCALL_INFO {
            in addr
            data -> struct ptrace_syscall_info within addr {
                in op, reserved, flags
                if op == PTRACE_SYSCALL_INFO_EXIT { in exit.rval, exit.is_error } else { in entry }
                ignore *
            }
        }
        case PTRACE_SECCOMP_GET_FILTER { in addr, data; data -> out struct sock_filter[ret] }
        case PTRACE_SECCOMP_GET_METADATA {
            in addr
            data -> out struct seccomp_metadata within addr { in filter_off }
        }
        since 6.4 case PTRACE_GET_SYSCALL_USER_DISPATCH_CONFIG {
            in addr
            data -> out struct ptrace_sud_config within addr
        }
        since 6.4 case PTRACE_SET_SYSCALL_USER_DISPATCH_CONFIG {
            in addr
            data -> in struct ptrace_sud_config within addr
        }

        default {
            if x86_64 {
                dispatch request {
                    case PTRACE_SINGLEBLOCK, PTRACE_SYSEMU, PTRACE_SYSEMU_SINGLESTEP { in data }
                    case PTRACE_GET_THREAD_AREA { in addr; data -> out struct user_desc }
                    case PTRACE_SET_THREAD_AREA {
                        in addr
                        data -> struct user_desc { in base_addr, .limit; ignore * }
                    }
                    case PTRACE_ARCH_PRCTL {
                        in data
                        if data == ARCH_GET_FS || data == ARCH_GET_GS {
                            addr -> out ulong
                        } else {
                            in addr
                        }
                    }
                    case PTRACE_GETFPXREGS, PTRACE_SETFPXREGS {} # for 32-bit tracers
                }
            } else {
                dispatch request {
                    case PTRACE_SET_SYSCALL { in data }
                    case PTRACE_GET_THREAD_AREA { data -> out ulong }
                    case PTRACE_GETVFPREGS { data -> out byte[ARM_VFPREGS_SIZE] }
                    case PTRACE_SETVFPREGS { data -> in byte[ARM_VFPREGS_SIZE] }
                    case PTRACE_GETHBPREGS { in addr; data -> out u32 }
                    case PTRACE_SETHBPREGS { in addr; data -> in u32 }
                }
            }
        }
    }
}

shape remote_ranges(count) = struct iovec[vector_length(count)] { in iov_base, iov_len }

syscall process_vm_readv(int pid, local_iov -> scattered(liovcnt, ret), ulong liovcnt,
                         remote_iov -> remote_ranges(riovcnt), ulong riovcnt, ulong flags)
syscall process_vm_writev(int pid, local_iov -> gathered(liovcnt), ulong liovcnt,
                          remote_iov -> remote_ranges(riovcnt), ulong riovcnt, ulong flags)
syscall process_madvise(fd pidfd, iovec -> remote_ranges(vlen), size vlen, int advice, uint flags)
syscall process_mrelease(fd pidfd, uint flags)

syscall kcmp(int pid1, int pid2, int type, ulong idx1, ulong idx2) {
    switch type {
        case KCMP_FILE { in idx1, idx2 }
        case KCMP_EPOLL_TFD { in idx1; idx2 -> in struct kcmp_epoll_slot }
    }
}
