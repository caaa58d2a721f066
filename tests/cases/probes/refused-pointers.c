// Programs learn what the kernel has, and what a page allows, from EFAULT.
// expect: clean
// stock: yes
#include "case.h"
#include <sys/resource.h>
#include <sys/utsname.h>

#define REFUSED(call) NEED((call) == -1 && errno == EFAULT)

static void *page_with(int protection)
{
    return mmap(NULL, 4096, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

int main(void)
{
    int ends[2], zero = open("/dev/zero", O_RDONLY);
    NEED(pipe(ends) == 0);
    void *guard = NULL;
    NEED(posix_memalign(&guard, 4096, 4096) == 0 && mprotect(guard, 4096, PROT_NONE) == 0);
    void *volatile unreadable[] = {NULL, (void *)1, (void *)-1, page_with(PROT_NONE), guard};
    for (size_t i = 0; i < 5; i++) {
        REFUSED(syscall(SYS_statx, 0, unreadable[i], 0, STATX_BASIC_STATS, unreadable[i]));
        REFUSED(uname(unreadable[i]));
        REFUSED(access(unreadable[i], F_OK));
        REFUSED(write(ends[1], unreadable[i], sizeof(void *)));
        REFUSED(read(zero, unreadable[i], 1));
    }
    REFUSED(writev(ends[1], &(struct iovec){unreadable[0], 1}, 1));

    void *read_only = page_with(PROT_READ);
    REFUSED(syscall(SYS_prlimit64, 0, RLIMIT_NPROC, NULL, read_only));
    REFUSED(read(zero, read_only, 1));

    char *volatile gone = page_with(PROT_READ);
    NEED(munmap(gone, 4096) == 0);
    REFUSED(write(ends[1], gone + 8, 8));
    REFUSED(syscall(SYS_rt_sigprocmask, -1, gone, NULL, 8));
    NEED(mprotect(guard, 4096, PROT_READ | PROT_WRITE) == 0);
    return 0;
}
