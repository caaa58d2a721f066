#include "maps.h"

#include "proc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>

/* The permissions, the offset, the device and the inode. */
#define FIELDS_BEFORE_NAME 4
#define LONGEST_LINE (PATH_MAX + 256)

/* Once the main thread has ended, /proc/self is empty. qemu-user has no other list, and crashes. */
static long open_maps(void)
{
    if (dc_main_thread_has_left && dc_emulators_thread)
        return -ENOENT;
    bool may_need_self = DC_MAY_BE_EMULATED && !dc_main_thread_has_left;
    return DC_SYSCALL(SYS_openat, AT_FDCWD,
                      may_need_self ? "/proc/self/maps" : "/proc/thread-self/maps",
                      O_RDONLY | O_CLOEXEC);
}

uintptr_t dc_maps_take_address(const char **line)
{
    uintptr_t value = 0;
    for (; **line != '-' && **line != ' '; ++*line)
        value = value << 4 | (uintptr_t)(**line <= '9' ? **line - '0' : **line - 'a' + 10);
    ++*line;
    return value;
}

static struct dc_mapping parse(const char *line)
{
    struct dc_mapping mapping;
    mapping.start = dc_maps_take_address(&line);
    mapping.end = dc_maps_take_address(&line);
    mapping.is_readable = line[0] == 'r';
    mapping.is_writable = line[1] == 'w';
    for (int i = 0; i < FIELDS_BEFORE_NAME; i++) {
        line += strcspn(line, " ");
        line += strspn(line, " ");
    }
    mapping.name = line;
    return mapping;
}

bool dc_for_each_mapping(dc_mapping_visitor *visit, void *context)
{
    long fd = open_maps();
    if (dc_failed(fd))
        return false;
    char piece[1024] = "", line[LONGEST_LINE] = "";
    size_t length = 0;
    bool has_lines = false;
    for (long got; (got = DC_SYSCALL(SYS_read, fd, piece, sizeof piece)) > 0;)
        for (long i = 0; i < got; i++) {
            if (piece[i] != '\n') {
                /* A longer name is cut short. */
                if (length < sizeof line - 1)
                    line[length++] = piece[i];
                continue;
            }
            line[length] = '\0';
            length = 0;
            has_lines = true;
            struct dc_mapping mapping = parse(line);
            visit(&mapping, context);
        }
    DC_SYSCALL(SYS_close, fd);
    return has_lines;
}
