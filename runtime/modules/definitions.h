/* The other definitions of the names that defcheck exports. It declares nothing of libc's. */
#ifndef DEFCHECK_MODULES_DEFINITIONS_H
#define DEFCHECK_MODULES_DEFINITIONS_H

#include "runtime/base/base.h"

/*
 * The first definition in the program's search order, the one that follows the runtime's, and
 * libc's own. Any may be NULL. None is async-signal-safe, so a stand-in has an entry instead.
 */
void *dc_first_definition(const char *name);
void *dc_definition_behind(const char *name);
void *dc_libcs_definition(const char *name);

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
void dc_definitions_start(void);

/* The same for a stand-in that is called before that, as by a checked resolver. */
void dc_definitions_start_early(void);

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
        dc_definitions_start_early();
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

#endif
