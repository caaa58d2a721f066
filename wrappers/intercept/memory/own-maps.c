/* Programs look there for free addresses, and for memory to scan, lock or dump. */
#include "own-maps.h"

#include "runtime/base/text.h"
#include "runtime/process/maps.h"
#include "runtime/process/memory-owner.h"
#include "runtime/shadow/layout.h"
#include "runtime/shadow/ranges.h"

#include <limits.h>
#include <string.h>

#define NO_FD LONG_MIN
#define LONGEST_PATH sizeof "/proc/4294967295/task/4294967295/maps"

/* A line's first address and the dash after it. Shorter reads are passed on as they are. */
#define ADDRESS_SIZE sizeof "ffffffffff600000"
#define SMALLEST_READ (4 * ADDRESS_SIZE)

atomic_long dc_own_maps_fd = NO_FD;

static bool is_own_maps(long fd)
{
    char link_buffer[LONGEST_PATH], own_buffer[LONGEST_PATH], path[LONGEST_PATH] = "";
    struct dc_text link = DC_TEXT(link_buffer), own = DC_TEXT(own_buffer);
    dc_text_format(&link, "/proc/thread-self/fd/%ld", fd);
    dc_text_format(&own, "/proc/%ld/", DC_SYSCALL(SYS_getpid));
    DC_SYSCALL(SYS_readlink, link.data, path, sizeof path - 1);
    return strncmp(path, own.data, own.length) == 0 && strcmp(basename(path), "maps") == 0;
}

/* A chunk may start in the middle of a line, but only a line's start looks like this. */
static bool starts_shadow_line(const char *text)
{
    size_t digits = strspn(text, "0123456789abcdef");
    return digits >= 8 && text[digits] == '-' && dc_overlaps_shadow(dc_maps_take_address(&text), 1);
}

/* Reads on to the end of the line, or for `most` bytes. Returns how many it read. */
static size_t read_rest_of_line(long fd, char *to, size_t most)
{
    size_t count = 0;
    while (count < most && (!count || to[count - 1] != '\n') &&
           DC_SYSCALL(SYS_read, fd, to + count, 1) == 1)
        count++;
    return count;
}

static size_t drop_shadow_lines(long fd, char *text, size_t size)
{
    if (text[size - 1] != '\n')
        size += read_rest_of_line(fd, text + size, ADDRESS_SIZE);
    text[size] = '\0';
    char *kept = text, rest[256];
    for (char *line = text, *end; *line; line = end) {
        end = strchrnul(line, '\n');
        end += *end != '\0';
        if (!starts_shadow_line(line))
            kept = (char *)memmove(kept, line, end - line) + (end - line);
        else if (end[-1] != '\n')
            read_rest_of_line(fd, rest, sizeof rest);
    }
    return kept - text;
}

bool dc_read_own_maps(const struct dc_syscall *syscall, void *caller, long *result)
{
    const long *r = syscall->registers;
    long fd = r[0];
    if (syscall->number == SYS_close || !is_own_maps(fd)) {
        atomic_compare_exchange_strong(&dc_own_maps_fd, &fd, NO_FD);
        return false;
    }
    char text[DC_PAGE_SIZE + 1];
    size_t size = dc_min(r[2], DC_PAGE_SIZE);
    if (syscall->number != SYS_read || size < SMALLEST_READ || !dc_is_addressable(r[1], size))
        return false;
    struct dc_syscall changed = {.number = SYS_read,
                                 .registers = {fd, (long)text, (long)(size - ADDRESS_SIZE)}};
    for (size = 0; !size; size = drop_shadow_lines(fd, text, *result))
        if ((*result = dc_perform(&changed, caller)) <= 0)
            return true;
    memcpy((void *)r[1], text, size);
    *result = (long)size;
    return true;
}

long dc_perform_open(const struct dc_syscall *syscall, void *caller)
{
    long fd = dc_perform(syscall, caller);
    /* The kernel has read the path, so it is a string. */
    const char *path = (const char *)syscall->registers[syscall->number == SYS_openat];
    if (!dc_failed(fd) && strcmp(basename(path), "maps") == 0 && dc_owns_memory() &&
        is_own_maps(fd))
        dc_own_maps_fd = fd;
    return fd;
}
