#include "internal/stand-in.h"
#include "catch.h"

#include "internal/libc.h"

#include <dlfcn.h>
#include <errno.h>

extern struct dc_entry first_entry[] __asm__("__start_defcheck_entries")
    __attribute__((visibility("hidden")));
extern struct dc_entry entries_end[] __asm__("__stop_defcheck_entries")
    __attribute__((visibility("hidden")));

static bool are_looked_up;

static void look_up(struct dc_entry *entry)
{
    void *next = dlsym(RTLD_NEXT, entry->name);
    bool is_libcs = !next || dc_libc_holds((uintptr_t)next);
    /* Before glibc 2.36, RTLD_NEXT gives a name's oldest version. A handle gives the current. */
    entry->libcs = dc_libc.handle ? dlsym(dc_libc.handle, entry->name) : is_libcs ? next : NULL;
    entry->next = is_libcs ? entry->libcs : next;
    if (entry->libcs)
        entry->first_bytes = dc_first_bytes_of(entry->libcs);
}

/* dlsym is not async-signal-safe and clears dlerror, so all names are looked up at the start. */
void dc_stand_ins_start(void)
{
    are_looked_up = true;
    int error = errno;
    dc_performers_start();
    for (struct dc_entry *entry = first_entry; entry < entries_end; entry++)
        look_up(entry);
    dlerror(); /* a name that this libc lacks is not the program's error */
    errno = error;
}

void dc_stand_ins_start_early(void)
{
    if (!are_looked_up)
        dc_stand_ins_start();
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
    const struct dc_syscall *call;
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

static long wrap_libc(void *libc, struct dc_own_stack *stack)
{
    (void)stack;
    return dc_wrap_syscall(((const struct libc_call *)libc)->call, call_libc, libc);
}

int64_t dc_stand_in_around(const struct dc_syscall *call, struct dc_entry *entry, unsigned style)
{
    struct libc_call libc = {.call = call, .function = dc_next_definition(entry), .style = style};
    long result = dc_on_own_stack(wrap_libc, &libc);
    return libc.was_made ? libc.result : dc_as_libc_result(result, style);
}
