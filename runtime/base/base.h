/* What all code inside the checked program builds on. Everything here is async-signal-safe. */
#ifndef DEFCHECK_BASE_H
#define DEFCHECK_BASE_H

#include "refused-calls.h"

#include "base/arch.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

#define DC_EXPORT __attribute__((visibility("default")))
#define DC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define DC_COUNT(array) (sizeof(array) / sizeof *(array))
#define DC_PAGE_SIZE ((uintptr_t)4096)
#define DC_HIGHEST_ERRNO 4095

static inline uintptr_t dc_round_down(uintptr_t value, uintptr_t power_of_two)
{
    return value & ~(power_of_two - 1);
}

static inline uintptr_t dc_round_up(uintptr_t value, uintptr_t power_of_two)
{
    return dc_round_down(value + power_of_two - 1, power_of_two);
}

static inline uintptr_t dc_min(uintptr_t a, uintptr_t b)
{
    return a < b ? a : b;
}

static inline uintptr_t dc_max(uintptr_t a, uintptr_t b)
{
    return a > b ? a : b;
}

/* Makes a syscall that is neither checked nor trapped. Returns -errno and leaves errno alone. */
long dc_kernel_call(long number, long a, long b, long c, long d, long e, long f);

/* dc_kernel_call with any number of arguments, of any integer or pointer type. */
#define DC_SYSCALL(...) DC_SYSCALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define DC_SYSCALL_PADDED(number, a, b, c, d, e, f, ...) \
    dc_kernel_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

static inline bool dc_failed(long result)
{
    return (unsigned long)result >= -(unsigned long)DC_HIGHEST_ERRNO;
}

static inline long dc_read_at(long fd, void *to, size_t size, uintptr_t offset)
{
    return DC_SYSCALL(SYS_pread64, fd, to, size, DC_FILE_OFFSET(offset));
}

/* Zeroed pages for defcheck's own use, resident once touched; NULL if there is no room. */
void *dc_pages_map(size_t size);

/* Counts pages that were mapped in another way among those. */
void dc_pages_adopt(uintptr_t start, size_t size);

void dc_pages_unmap(void *pages, size_t size);

/* Their total size. If the function is set, it is called before that grows and after it shrinks. */
extern atomic_size_t dc_own_pages_size;
extern void (*dc_on_own_pages_change)(void);

/* Visits what dc_pages_map has given out, so that a leak search can pass over it. */
void dc_for_each_own_mapping(void (*visit)(uintptr_t start, size_t size, void *context),
                             void *context);

/* The child exits when the function returns. */
long dc_clone(unsigned long flags, void *stack_top, void (*function)(void *), void *argument);

/* Zeroed, 16-aligned memory that is never freed; NULL if there is no room. */
void *dc_allocate_forever(size_t size);

/* A mutex that is unlocked when zero. */
struct dc_lock {
    atomic_int state;
};

void dc_lock(struct dc_lock *lock);
void dc_unlock(struct dc_lock *lock);

/* How many of the locks below are held or awaited, by any thread. */
extern atomic_int dc_signal_safe_locks_held;

/* For locks that a signal handler may want too. Returns the signal mask to restore. */
uint64_t dc_lock_without_signals(struct dc_lock *lock);
void dc_unlock_with_signals(struct dc_lock *lock, uint64_t mask);

#endif
