/* What the stand-ins for libc's entry points share. It declares nothing of libc's. */
#ifndef DEFCHECK_INTERNAL_STAND_IN_H
#define DEFCHECK_INTERNAL_STAND_IN_H

#include "internal/call.h"

/* The other definitions of a stand-in's name. Each lives in the section defcheck_entries. */
struct dc_entry {
    const char *name;
    void *next;  /* the one that the stand-in hides */
    void *libcs; /* the same, unless another library comes between; NULL if libc has none */
    uint64_t first_bytes; /* of libc's function, before anybody could hook it */
} __attribute__((aligned(32)));

#define DC_ENTRY(symbol)         \
    static struct dc_entry entry \
        __attribute__((section("defcheck_entries"), used)) = {.name = #symbol}

/* Finds the next definitions, once libc is patched. */
void dc_stand_ins_start(void);

/* The same for a stand-in that is called before that, as by a checked resolver. */
void dc_stand_ins_start_early(void);

static inline uint64_t dc_first_bytes_of(const void *function)
{
    uint64_t bytes;
    __builtin_memcpy(&bytes, (const void *)dc_code_address((uintptr_t)function), sizeof bytes);
    return bytes;
}

/* The next definition, whoever's it is. */
static inline void *dc_next_definition(struct dc_entry *entry)
{
    if (DC_UNLIKELY(!entry->next))
        dc_stand_ins_start_early();
    return entry->next;
}

/* libc's own function if its start was overwritten, as RDMA registration caches do; or NULL. */
static inline void *dc_hooked_libc_function(const struct dc_entry *entry)
{
    return entry->libcs && dc_first_bytes_of(entry->libcs) != entry->first_bytes ? entry->libcs
                                                                                 : NULL;
}

/* The next definition if it must get the call: it is another library's, or has been hooked. */
static inline void *dc_other_definition(struct dc_entry *entry)
{
    void *next = dc_next_definition(entry);
    return DC_LIKELY(next == entry->libcs) ? dc_hooked_libc_function(entry) : next;
}

enum dc_call_style {
    DC_SETS_ERRNO = 0,
    DC_CANCELLABLE = 1,   /* a cancellation point */
    DC_RETURNS_ERROR = 2, /* returns the error number and leaves errno alone */
};

/* Checks and performs a call, and returns what libc would. */
long dc_stand_in_call(const struct dc_syscall *syscall, unsigned style);

/* Whether that result means ENOSYS, for which libc has another way. */
bool dc_kernel_lacks_call(long result, unsigned style);

/* Checks a call in libc's own terms, around libc's function. Returns what that returned. */
int64_t dc_stand_in_around(const struct dc_syscall *call, struct dc_entry *entry, unsigned style);

/* Fills in the undefined bits of a call whose registers are C arguments from `first` on. */
static inline void dc_take_register_shadows(struct dc_syscall *call, const void *stand_in,
                                            size_t first)
{
    struct dc_argument_shadows shadows;
    if (DC_LIKELY(!dc_take_argument_shadows(stand_in, &shadows)))
        return;
    for (size_t i = 0; i < DC_SYSCALL_ARGUMENTS; i++)
        call->undefined_bits[i] = shadows.undefined_bits[first + i];
    call->origin = shadows.origin;
}

/* Keeps the stand-in's frame, which names the call in stacks, by ruling out a tail call. */
static inline int64_t dc_keep_frame(int64_t result)
{
    __asm__ volatile("" : "+r"(result));
    return result;
}

#endif
