// The page before a block may vanish at any moment, as when another thread unmaps it.
// expect: clean
// stock: only
// options: --trap-syscalls=no
// needs: kernel
#include "case.h"
#include <dlfcn.h>

enum {
    PAGE = 4096
};

int main(void)
{
    int (*unmap_unseen)(void *, size_t) =
        (int (*)(void *, size_t))dlsym(dlopen("libc.so.6", RTLD_NOW), "munmap");
    char *block = NULL, *before = MAP_FAILED;
    for (int tries = 0; tries < 100 && before == MAP_FAILED; tries++) {
        // Where mappings grow upwards, this leaves a gap: a block so large is unmapped when freed.
        char *spacer = fresh(40 << 20);
        // With such an alignment, a block starts its span.
        NEED(block = aligned_alloc(128 << 10, 1 << 20));
        free(spacer);
        before = mmap(block - PAGE, PAGE, PROT_READ,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    }
    int fd = scratch();
    NEED(before == block - PAGE && write(fd, before, PAGE) == PAGE);
    NEED(unmap_unseen && unmap_unseen(before, PAGE) == 0);
    memset(block, 1, 16);
    NEED(write(fd, block, 16) == 16);
    return 0;
}
