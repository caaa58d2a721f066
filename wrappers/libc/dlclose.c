/* Stored stacks outlive their libraries, so every library is noted before one goes. */
#include "runtime/modules/definitions.h"
#include "runtime/modules/modules.h"
#include "runtime/stack/own-stacks.h"

#include <dlfcn.h>
#include <link.h>

struct load_counts {
    unsigned long long added;
    unsigned long long removed;
};

static int copy_load_counts(struct dl_phdr_info *info, size_t size, void *counts)
{
    (void)size;
    *(struct load_counts *)counts = (struct load_counts){info->dlpi_adds, info->dlpi_subs};
    return 1;
}

static struct load_counts load_counts(void)
{
    struct load_counts counts = {0};
    dl_iterate_phdr(copy_load_counts, &counts);
    return counts;
}

static long remember_modules(void *unused, struct dc_own_stack *stack)
{
    (void)unused;
    (void)stack;
    dc_modules_remember_all();
    return 0;
}

DC_EXPORT int dlclose(void *handle)
{
    DC_ENTRY(dlclose);
    static atomic_ullong added_when_noted;
    int (*next_dlclose)(void *) = dc_next_definition(&entry);
    struct load_counts before = load_counts();
    if (added_when_noted != before.added)
        dc_on_own_stack(remember_modules, NULL);
    added_when_noted = before.added;

    int result = next_dlclose(handle);
    if (load_counts().removed != before.removed)
        dc_modules_were_unloaded();
    return result;
}
