#include "definitions.h"

#include "libc.h"

#include <dlfcn.h>
#include <errno.h>

extern struct dc_entry first_entry[] __asm__("__start_defcheck_entries")
    __attribute__((visibility("hidden")));
extern struct dc_entry entries_end[] __asm__("__stop_defcheck_entries")
    __attribute__((visibility("hidden")));

static bool are_looked_up;

void *dc_libcs_definition(const char *name)
{
    return dc_libc.handle ? dlsym(dc_libc.handle, name) : NULL;
}

/* RTLD_DEFAULT would find the runtime first, if that came by RTLD_DEEPBIND. */
void *dc_first_definition(const char *name)
{
    return dlsym(dlopen(NULL, RTLD_LAZY), name);
}

void *dc_definition_behind(const char *name)
{
    return dlsym(RTLD_NEXT, name);
}

static void look_up(struct dc_entry *entry)
{
    void *next = dc_definition_behind(entry->name);
    bool is_libcs = !next || dc_libc_holds((uintptr_t)next);
    /* Before glibc 2.36, RTLD_NEXT gives a name's oldest version. A handle gives the current. */
    entry->libcs = dc_libc.handle ? dc_libcs_definition(entry->name) : is_libcs ? next : NULL;
    entry->next = is_libcs ? entry->libcs : next;
    if (entry->libcs)
        entry->first_bytes = dc_first_bytes_of(entry->libcs);
}

/* dlsym is not async-signal-safe and clears dlerror, so all names are looked up at the start. */
void dc_definitions_start(void)
{
    are_looked_up = true;
    int error = errno;
    for (struct dc_entry *entry = first_entry; entry < entries_end; entry++)
        look_up(entry);
    dlerror(); /* a name that this libc lacks is not the program's error */
    errno = error;
}

void dc_definitions_start_early(void)
{
    if (!are_looked_up)
        dc_definitions_start();
}
