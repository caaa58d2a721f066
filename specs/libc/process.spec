# The process: its memory, identity, children and end.
define _GNU_SOURCE
include <sched.h>
include <signal.h>
include <stdlib.h>
include <sys/mman.h>
include <sys/msg.h>
include <sys/personality.h>
include <sys/prctl.h>
include <sys/resource.h>
include <sys/shm.h>
include <sys/sysinfo.h>
include <sys/uio.h>
include <sys/utsname.h>
include <sys/wait.h>
include <unistd.h>

if x86_64 {
    libc mmap, mmap64(address, length, prot, flags, fd, at) =
        mmap(address, length, prot, flags, fd, at)
} else {
    # mmap2 counts 4096-byte units, and the short offset is unsigned.
    libc mmap(address, length, prot, flags, fd, at) =
        mmap2(address, length, prot, flags, fd, (at & 0xffffffff) >> 12) unless at & 0xfff
    libc mmap64(address, length, prot, flags, fd, at) =
        mmap2(address, length, prot, flags, fd, at >> 12) unless at & 0xfff || at >> 44
}
libc munmap(address, length) = munmap(address, length)
libc mremap(address, length, new_length, flags, to) =
    mremap(address, length, new_length, flags, flags & MREMAP_FIXED ? to : 0)
libc mprotect(address, length, prot) = mprotect(address, length, prot)
libc madvise(address, length, advice) = madvise(address, length, advice)
libc msync(address, length, flags) = msync(address, length, flags) cancellable
libc mincore(address, length, pages) = mincore(address, length, pages)
libc mlock(address, length) = mlock(address, length)
libc munlock(address, length) = munlock(address, length)
libc mlockall(flags) = mlockall(flags)
libc shmget(key, length, flags) = shmget(key, length, flags)
libc shmat(id, address, flags) = shmat(id, address, flags)
libc shmdt(address) = shmdt(address)
libc msgsnd(id, message, length, flags) = msgsnd(id, message, length, flags) cancellable
libc msgrcv(id, message, length, type, flags) = msgrcv(id, message, length, type, flags) cancellable
libc process_vm_readv(pid, local, locals, remote, remotes, flags) =
    process_vm_readv(pid, local, locals, remote, remotes, flags)
libc process_vm_writev(pid, local, locals, remote, remotes, flags) =
    process_vm_writev(pid, local, locals, remote, remotes, flags)

libc getpid() = getpid()
libc getppid() = getppid()
libc gettid() = gettid()
libc sched_yield() = sched_yield()
libc uname(buf) = uname(buf)
libc sysinfo(info) = sysinfo(info)
libc getrusage(who, usage) = getrusage(who, usage)
libc getrlimit64(resource, limits) = prlimit64(0, resource, 0, limits)
libc setrlimit64(resource, limits) = prlimit64(0, resource, limits, 0)
libc prctl(option, a, b, c, d) = prctl(option, a, b, c, d)
libc unshare(flags) = unshare(flags)
libc setns(fd, type) = setns(fd, type)
if x86_64 {
    libc getuid() = getuid()
    libc geteuid() = geteuid()
    libc getgid() = getgid()
    libc getegid() = getegid()
    libc getrlimit(resource, limits) = prlimit64(0, resource, 0, limits)
    libc setrlimit(resource, limits) = prlimit64(0, resource, limits, 0)
    libc personality(persona) = personality(persona)
}

libc kill(pid, number) = kill(pid, number)
libc sigaltstack(stack, previous) = sigaltstack(stack, previous)
libc wait(status) = wait4(-1, status, 0, 0) cancellable
libc waitpid(pid, status, options) = wait4(pid, status, options, 0) cancellable
libc wait4(pid, status, options, usage) = wait4(pid, status, options, usage) cancellable
libc waitid(type, id, info, options) = waitid(type, id, info, options, 0) cancellable
libc execve(path, argv, envp) = execve(path, argv, envp)
libc execveat(dirfd, path, argv, envp, flags) = execveat(dirfd, path, argv, envp, flags)
libc _exit, _Exit(status) = exit_group(status)
