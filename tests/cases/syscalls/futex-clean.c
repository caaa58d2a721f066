// A wake reads neither its word, which may be freed, nor its last three arguments.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "syscalls.h"
#include <linux/futex.h>

int main(void)
{
    uint32_t *word = FRESH(uint32_t);
    *word = 0;
    struct timespec brief = {0, 1};
    NEED(syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, 0, &brief, unset(1), unset(0)) < 0);

    /* On armhf the upper half of the nanoseconds is padding. */
    struct {
        int64_t seconds;
        long nanoseconds;
    } *wide = fresh(16);
    wide->seconds = 0;
    wide->nanoseconds = 1;
    NEED(syscall(SYS_WIDE(futex, _time64), word, FUTEX_WAIT_PRIVATE, 0, wide, 0, 0) < 0);
    NEED(errno == ETIMEDOUT);
    NEED(syscall(SYS_futex, word, FUTEX_CMP_REQUEUE_PRIVATE, 1, 1, FRESH(uint32_t), 0) == 0);

    void **head = FRESH(void *);
    size_t *length = FRESH(size_t);
    WRITES(*length, syscall(SYS_get_robust_list, 0, head, length) == 0);
    free(word);
    NEED(syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, 1, unset(1), unset(1), unset(0)) == 0);
    return 0;
}
