/* Leaves defcheck's descriptors out of the process's listings of /proc/self/fd and fdinfo. */
#include "descriptors.h"

#include "runtime/base/text.h"

#include <dirent.h>
#include <string.h>

#define MAX_DIGITS 9

static bool names_private_fd(const char *name)
{
    long number = 0;
    size_t digits = strspn(name, "0123456789");
    for (size_t i = 0; i < digits && i < MAX_DIGITS; i++)
        number = 10 * number + name[i] - '0';
    return digits && !name[digits] && dc_is_private_fd(number);
}

static bool lists_own_fds(int folder)
{
    char link_buffer[48], prefix_buffer[48], path[96] = "", self[24] = "";
    struct dc_text link = DC_TEXT(link_buffer), prefix = DC_TEXT(prefix_buffer);
    dc_text_format(&link, "/proc/thread-self/fd/%d", folder);
    DC_SYSCALL(SYS_readlink, link.data, path, sizeof path - 1);
    DC_SYSCALL(SYS_readlink, "/proc/self", self, sizeof self - 1);
    dc_text_format(&prefix, "/proc/%s/", self);
    return strncmp(path, prefix.data, prefix.length) == 0 &&
           (strcmp(basename(path), "fd") == 0 || strcmp(basename(path), "fdinfo") == 0);
}

/* Returns the size that is left. The older call has longs where the newer has 64 bits and a type.
 */
static long leave_out_private_fds(const struct dc_syscall *syscall, long size)
{
    bool is_wide = syscall->number == SYS_getdents64;
    size_t length_at = is_wide ? offsetof(struct dirent64, d_reclen) : 2 * sizeof(long);
    size_t name_at = length_at + sizeof(uint16_t) + is_wide;
    char *entries = (char *)syscall->registers[1];
    for (long at = 0; at < size;) {
        uint16_t length;
        memcpy(&length, entries + at + length_at, sizeof length);
        if (!length)
            break;
        if (!names_private_fd(entries + at + name_at)) {
            at += length;
            continue;
        }
        if (!lists_own_fds((int)syscall->registers[0]))
            break;
        size -= length;
        memmove(entries + at, entries + at + length, (size_t)(size - at));
    }
    return size;
}

static long perform_getdents(const struct dc_syscall *syscall, void *caller)
{
    for (;;) {
        long size = dc_perform(syscall, caller);
        if (size <= 0 || (size = leave_out_private_fds(syscall, size)) > 0)
            return size;
    }
}

DC_PERFORMS(SYS_getdents, perform_getdents);
DC_PERFORMS(SYS_getdents64, perform_getdents);
