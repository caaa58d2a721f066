#include "cache-hooks.h"

#include "runtime/modules/definitions.h"

#include <errno.h>
#include <sys/mman.h>

typedef int mapping_function(void *start, size_t size, int advice);

__thread uintptr_t dc_pages_at_hook;

static mapping_function *hooked_madvise(void)
{
    DC_ENTRY(madvise);
    return dc_hooked_libc_function(&entry);
}

static mapping_function *hooked_munmap(void)
{
    DC_ENTRY(munmap);
    return dc_hooked_libc_function(&entry);
}

static void call(mapping_function *hooked, uintptr_t start, size_t size)
{
    int error = errno;
    uintptr_t outer = dc_pages_at_hook;
    dc_pages_at_hook = start;
    hooked((void *)start, size, MADV_DONTNEED);
    dc_pages_at_hook = outer;
    errno = error;
}

bool dc_hooks_exist(void)
{
    return hooked_madvise() || hooked_munmap();
}

bool dc_hooks_hear_of_discards(void)
{
    return hooked_madvise() || !hooked_munmap();
}

/* Not every cache listens to mmap, so a replacement is announced as a discard. */
void dc_hooks_tell(uintptr_t start, size_t size)
{
    mapping_function *hooked = hooked_madvise();
    if (hooked)
        call(hooked, start, size);
}

void dc_hooks_unmap(uintptr_t start, size_t size)
{
    mapping_function *hooked = hooked_munmap();
    if (hooked) {
        call(hooked, start, size);
    } else {
        dc_hooks_tell(start, size);
        DC_SYSCALL(SYS_munmap, start, size);
    }
}
