// Bytes past a block, in a large freed block, unmapped or protected are unaddressable, and the
// program still gets the kernel's own answer.
// expect: Bytes 10-11 of 12
// expect: block of size 1048576 free'd
// expect: Bytes 4096-8191 of 8192
// expect: 5 errors from 5 contexts
// expect: not uninitialised
// stock: yes
#include "case.h"

int main(void)
{
    int fd = scratch();
    char *volatile small = calloc(1, 10), *volatile large = calloc(1, 1 << 20);
    NEED(write(fd, small, 12) == 12);
    free(large);
    NEED(write(fd, large, 8) == 8);

    char *pages = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    NEED(write(fd, pages, 8192) == 8192 && munmap(pages + 4096, 4096) == 0);
    /* Linux 6.1 on ARM retries for ever if only a few bytes of a file's page can be copied. */
    NEED(lseek(fd, 0, SEEK_SET) == 0);
    (void)!write(fd, pages, 8192);
    NEED(mprotect(pages, 4096, PROT_NONE) == 0);
    NEED(write(fd, pages, 8) == -1 && errno == EFAULT);
    NEED(writev(fd, (struct iovec *)pages, 1) == -1 && errno == EFAULT);
    return 0;
}
