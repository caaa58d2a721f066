// A tracer reads a child, and leaves unset what a request ignores.
// expect: clean
// expect: not unhandled
// needs: guest
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <elf.h>
#include <sys/ptrace.h>

static long word = 42;

int main(void)
{
    int ends[2];
    NEED(pipe(ends) == 0);
    pid_t pid = fork();
    if (pid == 0)
        _exit(close(ends[1]) || read(ends[0], &word, 1));
    NEED(syscall(SYS_ptrace, PTRACE_ATTACH, pid, unset(0), unset(0)) == 0);
    NEED(waitpid(pid, NULL, 0) == pid);

    long *copy = FRESH(long);
    WRITES(*copy, syscall(SYS_ptrace, PTRACE_PEEKDATA, pid, &word, copy) == 0);
    struct iovec local = {copy, sizeof *copy}, remote = {&word, sizeof word};
    WRITES(*copy, process_vm_readv(pid, &local, 1, &remote, 1, 0) == sizeof word);
    siginfo_t *info = FRESH(siginfo_t);
    WRITES(*info, ptrace(PTRACE_GETSIGINFO, pid, NULL, info) == 0);

    struct iovec registers = {fresh(1024), 1024};
    FILLS(registers.iov_base, registers.iov_len,
          ptrace(PTRACE_GETREGSET, pid, NT_PRSTATUS, &registers) == 0);
    registers.iov_len = 1024;
    NEED(ptrace(PTRACE_SETREGSET, pid, NT_PRSTATUS, &registers) == 0);
    NEED(syscall(SYS_ptrace, PTRACE_DETACH, pid, unset(0), 0) == 0);
    return 0;
}
