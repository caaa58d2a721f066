// A program that points the thread register at memory of its own, as Go without cgo does, runs on.
// expect: clean
// expect: Nothing more is checked
// stock: only
// needs: x86_64
// libs: -fno-stack-protector
#include "process.h"

#include <asm/prctl.h>

int main(void)
{
    char *pages = mmap(NULL, 2 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    NEED(pages != MAP_FAILED);
    long failed = bare_syscall(SYS_arch_prctl, ARCH_SET_FS, (long)pages + (1 << 20), 0);
    bare_syscall(SYS_exit_group, failed || bare_syscall(SYS_getppid, 0, 0, 0) <= 0, 0, 0);
    return 1;
}
