// These look like probes, but hand the kernel a pointer that was meant to work.
// expect: Syscall param writev(iov)[0].iov_len points to unaddressable
// expect: Syscall param writev(iov)[0].iov_base points to unaddressable
// expect: Syscall param writev(iov) points to unaddressable
// expect: ERROR SUMMARY: 9 errors
// stock: yes
#include "case.h"

int main(void)
{
    int ends[2], file = scratch();
    NEED(pipe(ends) == 0);
    void *volatile failed = MAP_FAILED, *volatile wild = (void *)0x2000;
    char *guard = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(writev(ends[1], (struct iovec *)guard, 1) == -1);
    NEED(writev(ends[1], failed, 2) == -1);
    NEED(writev(ends[1], &(struct iovec){failed, 1}, 1) == -1);
    NEED(write(ends[1], failed, 4096) == -1);
    NEED(write(file, failed, 1) == -1);
    NEED(access(wild, F_OK) == -1);

    char *volatile block = NULL;
    NEED(posix_memalign((void **)&block, 4096, 4096) == 0);
    NEED(write(ends[1], block, 8) == 8);
    free(block);
    /* NOLINTBEGIN(clang-analyzer-unix.Malloc): the bug under test */
    NEED(write(ends[1], block + 1, 1) == 1);
    NEED(write(file, block, 1) == 1);
    /* NOLINTEND(clang-analyzer-unix.Malloc) */
    return 0;
}
