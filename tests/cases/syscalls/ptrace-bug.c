// Unset data for a process that does not exist.
// expect: Syscall param ptrace(PTRACE_POKEDATA).data contains uninitialised
// expect: Syscall param ptrace(PTRACE_GETREGSET).data.iov_len points to uninitialised
// expect: Syscall param process_vm_writev(local_iov)[0].iov_base points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <elf.h>
#include <sys/ptrace.h>

int main(void)
{
    syscall(SYS_ptrace, PTRACE_POKEDATA, -1, 0, unset(0));
    struct iovec vector = {fresh(64), 64};
    process_vm_writev(-1, &vector, 1, &vector, 1, 0);
    struct iovec *registers = FRESH(struct iovec);
    registers->iov_base = vector.iov_base;
    ptrace(PTRACE_GETREGSET, -1, NT_PRSTATUS, registers);
    return 0;
}
