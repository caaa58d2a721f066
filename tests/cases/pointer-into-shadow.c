// A wild pointer into the shadow gets what it gets natively, and the shadow is left as it was.
// expect: Syscall param read(buf) points to unaddressable
// expect: not uninitialised
// stock: yes
// needs: x86_64
#include "case.h"

int main(void)
{
    int file = scratch(), null = open("/dev/null", O_WRONLY);
    NEED(write(file, "\xff\xff\xff\xff", 4) == 4);
    static char data[4] = "abc";
    char *states_of_data = (char *)(((uintptr_t)data ^ 1UL << 46) + 0x35800);
    char *wild[] = {(char *)0x414141414141, (char *)0x014141414141, states_of_data};
    for (size_t i = 0; i < 3; i++) {
        NEED(lseek(file, 0, SEEK_SET) == 0);
        NEED(read(file, wild[i], 4) == -1 && errno == EFAULT);
        NEED(writev(file, &(struct iovec){wild[i], 4}, 1) == -1 && errno == EFAULT);
        NEED(stat("/", (struct stat *)wild[i]) == -1 && errno == EFAULT);
    }
    for (size_t i = 0; i < 2; i++) {
        NEED(write(-1, wild[i], 4) == -1 && errno == EBADF);
        NEED(write(null, wild[i], 4) == 4);
        void *page = (void *)((uintptr_t)wild[i] & -4096);
        NEED(syscall(SYS_mlock, page, 1) == -1 && errno == ENOMEM);
        NEED(syscall(SYS_madvise, page, 1, MADV_DONTNEED) == -1 && errno == ENOMEM);
        NEED(syscall(SYS_mprotect, wild[i], 1, PROT_READ) == -1 && errno == EINVAL);
        NEED(syscall(SYS_mprotect, page, 1, PROT_READ) == -1 && errno == ENOMEM);
        /* A socket copies the argument of any request in this range, before it looks further. */
        NEED(ioctl(socket(AF_UNIX, SOCK_DGRAM, 0), 0x89d0, wild[i]) == -1 && errno == EFAULT);
        NEED(syscall(SYS_getcwd, wild[i], -1L) == -1 && errno == EFAULT);
    }
    NEED(write(file, data, 4) == 4);
}
