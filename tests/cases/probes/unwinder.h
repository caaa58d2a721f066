#include "case.h"

static void probe_like_libunwind(void)
{
    int ends[2];
    NEED(pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0);
    char line[9000];
    NEED(syscall(SYS_write, ends[1], ((uintptr_t)line + 4096) & -4096, 1) == 1);
    void *volatile freed = aligned_alloc(4096, 4096);
    free(freed);
    NEED(write(ends[1], freed, 1) == 1); /* NOLINT(clang-analyzer-unix.Malloc) */
}
