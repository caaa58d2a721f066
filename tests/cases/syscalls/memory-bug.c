// A vector that is one byte short, and unset advice, protection and nodes.
// expect: Syscall param mincore(vec) points to unaddressable
// expect: Syscall param madvise(advice) contains uninitialised
// expect: Syscall param mprotect(prot) contains uninitialised
// expect: Syscall param mbind(nodemask) points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    char *pages = mmap(NULL, 3 * 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(pages != MAP_FAILED);
    mincore(pages, 2 * 4096 + 1, fresh(2));
    syscall(SYS_madvise, pages, 4096, unset(MADV_NORMAL));
    syscall(SYS_mprotect, pages, 4096, unset(PROT_READ));
    syscall(SYS_mbind, pages, 4096, 0, fresh(8), 65, 0);
    return 0;
}
