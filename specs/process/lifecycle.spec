# Starting, replacing, ending and waiting for processes: kernel/fork.c, fs/exec.c, kernel/exit.c.
include <asm/siginfo.h>
include <linux/nsfs.h>
include <linux/resource.h>
include <linux/sched.h>
include <linux/wait.h>

syscall fork()
syscall vfork()

# The call returns twice. The id is stored in the child's memory, which the parent may share.
const child_tid_was_set(flags) = ret == 0 || (ret > 0 && flags & CLONE_VM)

if x86_64 {
    syscall clone(ulong flags, ulong stack, ptr parent_tid, ptr child_tid, ulong tls) {
        if flags & (CLONE_PARENT_SETTID | CLONE_PIDFD) {
            when ret > 0 { parent_tid -> out int { if flags & CLONE_PIDFD { creates fd value } } }
        }
        if flags & CLONE_CHILD_SETTID { when child_tid_was_set(flags) { child_tid -> out int } }
        if flags & CLONE_CHILD_CLEARTID { in child_tid }
        if flags & CLONE_SETTLS { in tls }
    }
} else {
    syscall clone(ulong flags, ulong stack, ptr parent_tid, ulong tls, ptr child_tid) {
        if flags & (CLONE_PARENT_SETTID | CLONE_PIDFD) {
            when ret > 0 { parent_tid -> out int { if flags & CLONE_PIDFD { creates fd value } } }
        }
        if flags & CLONE_CHILD_SETTID { when child_tid_was_set(flags) { child_tid -> out int } }
        if flags & CLONE_CHILD_CLEARTID { in child_tid }
        if flags & CLONE_SETTLS { in tls }
    }
}

syscall clone3(ptr cl_args, size size) {
    cl_args -> struct clone_args within size {
        in flags, exit_signal, stack, stack_size, set_tid_size, set_tid
        set_tid -> in int[set_tid_size]
        when ret > 0 {
            if flags & CLONE_PIDFD { pidfd -> out int { creates fd value } }
            if flags & CLONE_PARENT_SETTID { parent_tid -> out int }
        }
        if flags & CLONE_CHILD_SETTID { when child_tid_was_set(flags) { child_tid -> out int } }
        if flags & CLONE_CHILD_CLEARTID { in child_tid }
        if flags & CLONE_SETTLS { in tls }
        if flags & CLONE_INTO_CGROUP { in cgroup }
        tail: in byte[]
    }
}

syscall unshare(ulong flags)
syscall setns(fd fd, int nstype)
syscall listns(ptr req, ns_ids -> out u64[nr_ns_ids] filled ret, size nr_ns_ids, uint flags) {
    req -> in struct ns_id_req { limit size; ignore spare2; tail: in byte[] }
}
syscall set_tid_address(ulong tidptr)

shape strings = ptr[] until value == 0 { value -> in string }
syscall execve(pathname -> in string, argv -> strings, envp -> strings)
syscall execveat(fd dirfd, pathname -> in string, argv -> strings, envp -> strings, int flags)

syscall exit(int status)
syscall exit_group(int status)

# With WNOHANG, a result of 0 means that no child was found and nothing was stored.
syscall wait4(int pid, ptr wstatus, int options, ptr rusage) {
    when ret > 0 { wstatus -> out int; rusage -> out struct rusage }
}

# The kernel stores these fields one by one, whatever the outcome, and leaves the others.
syscall waitid(int idtype, int id, ptr infop, int options, ptr rusage) {
    if idtype != P_ALL { in id }
    when ret != -EFAULT {
        infop -> siginfo_t {
            out si_signo, si_errno, si_code
            out _sifields._sigchld._pid, _sifields._sigchld._uid, _sifields._sigchld._status
            ignore *
        }
    }
    when ret == 0 && (!infop || view(siginfo_t, infop).si_signo) { rusage -> out struct rusage }
}

syscall pidfd_open(int pid, uint flags) { creates fd ret }
syscall pidfd_getfd(fd pidfd, int targetfd, uint flags) { creates fd ret }
