#include "internal/stand-in.h"
#include "catch.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/libc-version.h>

extern struct dc_entry first_entry[] __asm__("__start_defcheck_entries")
    __attribute__((visibility("hidden")));
extern struct dc_entry entries_end[] __asm__("__stop_defcheck_entries")
    __attribute__((visibility("hidden")));

/* dlsym is not async-signal-safe, so all names are looked up at the first call or at start. */
void dc_stand_ins_start(void)
{
    static atomic_bool started;
    if (started || atomic_exchange(&started, true))
        return;
    int error = errno;
    struct dl_find_object libc = {0};
    _dl_find_object((void *)gnu_get_libc_version(), &libc);
    for (struct dc_entry *entry = first_entry; entry < entries_end; entry++) {
        void *next = dlsym(RTLD_NEXT, entry->name);
        entry->is_libcs = !next || (next >= libc.dlfo_map_start && next < libc.dlfo_map_end);
        entry->next = next;
    }
    dlerror(); /* a name that this libc lacks is not the program's error */
    errno = error;
}

long dc_as_libc_failure(long result, unsigned style)
{
    if (style & DC_RETURNS_ERROR)
        return -result;
    errno = (int)-result;
    return -1;
}

bool dc_kernel_lacks_call(long result, unsigned style)
{
    return style & DC_RETURNS_ERROR ? result == ENOSYS : result == -1 && errno == ENOSYS;
}

struct libc_call {
    int64_t (*function)(long, long, long, long, long, long);
    unsigned style;
    int64_t result;
    bool was_made;
};

/* Both ABIs pass a function's arguments in the same order and pairs as a syscall's. */
static long call_libc(const struct dc_syscall *call, void *context)
{
    struct libc_call *libc = context;
    const long *r = call->registers;
    dc_thread.is_checked_above = true;
    libc->result = libc->function(r[0], r[1], r[2], r[3], r[4], r[5]);
    dc_thread.is_checked_above = false;
    libc->was_made = true;
    int result = (int)libc->result;
    if (libc->style & DC_RETURNS_ERROR)
        return -result;
    return result == -1 ? -errno : result;
}

int64_t dc_stand_in_around(const struct dc_syscall *call, struct dc_entry *entry, unsigned style)
{
    struct libc_call libc = {.function = dc_next_definition(entry), .style = style};
    long result = dc_wrap(call, call_libc, &libc);
    return libc.was_made ? libc.result : dc_as_libc_result(result, style);
}
