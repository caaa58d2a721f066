// Waits on an unset word, for an unset time.
// expect: Syscall param futex(FUTEX_WAIT).uaddr points to uninitialised
// expect: Syscall param futex(timeout).tv_nsec points to uninitialised
// expect: Syscall param futex_waitv(waiters)[0].__reserved points to uninitialised
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/futex.h>

int main(void)
{
    uint32_t word = 0;
    syscall(SYS_futex, FRESH(uint32_t), FUTEX_WAIT_PRIVATE, 0, &(struct timespec){0}, 0, 0);
    int64_t wide[2] = {0};
    UNSET(wide[1]);
    syscall(SYS_WIDE(futex, _time64), &word, FUTEX_WAIT_PRIVATE, 1, wide, 0, 0);
    struct futex_waitv waiter = {.val = 1, .uaddr = (uintptr_t)&word, .flags = FUTEX_32};
    UNSET(waiter.__reserved);
    syscall(SYS_futex_waitv, &waiter, 1, 0, NULL, 0);
    return 0;
}
