// Advice on pages does not read them.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"

int main(void)
{
    char *pages = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                       (int)unset(-1), 0);
    NEED(pages != MAP_FAILED);
    DEFCHECK_MAKE_MEM_UNDEFINED(pages, 4096);
    unsigned char *resident = fresh(3);
    FILLS(resident, 3, mincore(pages, 2 * 4096 + 1, resident) == 0);
    NEED(madvise(pages, 4096, MADV_WILLNEED) == 0 && msync(pages, 4096, MS_ASYNC) == 0);
    NEED(mlock(pages, 1) == 0 && munlock(pages, 1) == 0);

    /* Not every kernel has NUMA. */
    int *mode = FRESH(int);
    unsigned long *nodes = fresh(128);
    if (syscall(SYS_get_mempolicy, mode, NULL, 0, 0, 0) == 0) {
        FILLS(nodes, 128, syscall(SYS_get_mempolicy, mode, nodes, 1025, 0, 0) == 0);
        NEED(syscall(SYS_mbind, pages, 4096, *mode, nodes, 1025, 0) == 0);
    }
    return 0;
}
