// Neither mlockall nor a fixed mapping harms the shadow.
// expect: clean
// expect: defcheck keeps its shadow memory there
// needs: x86_64
#include "process.h"

#include <sys/resource.h>

int main(void)
{
    NEED(mlockall(0) == -1 && errno == EINVAL);
    NEED(mlockall(MCL_CURRENT | MCL_FUTURE) == 0);
    use(calloc(1, 64), 64);
    struct rusage usage;
    NEED(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < 200L * 1024);

    void *start = (void *)((uintptr_t)1 << 36);
    size_t size = (size_t)80 << 40;
    NEED(mmap(start, size, PROT_NONE, MAP_FIXED | MAP_PRIVATE | MAP_ANON, -1, 0) == MAP_FAILED);
    NEED(errno == ENOMEM);

    /* The kernel's own objections come first. */
    NEED(mmap(start, size, PROT_NONE, MAP_FIXED | MAP_PRIVATE, -1, 0) == MAP_FAILED);
    NEED(errno == EBADF);
    NEED(syscall(SYS_mremap, start, size, size, -1, NULL) == -1 && errno == EINVAL);
    NEED(syscall(SYS_mremap, 1, 4096, size, MREMAP_FIXED, start) == -1 && errno == EINVAL);
    return 0;
}
