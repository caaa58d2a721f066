/* The kernel's list of this process's mappings, read without libc. */
#ifndef DEFCHECK_INTERNAL_PROC_MAPS_H
#define DEFCHECK_INTERNAL_PROC_MAPS_H

#include "base.h"

#include <fcntl.h>

static inline long dc_maps_open(void)
{
    /* /proc/self is empty once the main thread has ended, but qemu-user emulates only that. */
    const char *path = sizeof(void *) == 8 ? "/proc/thread-self/maps" : "/proc/self/maps";
    return DC_SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
}

/* Takes one of the two addresses that open a line, and the character after it. */
static inline uintptr_t dc_maps_take_address(const char **line)
{
    uintptr_t value = 0;
    for (; **line != '-' && **line != ' '; ++*line)
        value = value << 4 | (uintptr_t)(**line <= '9' ? **line - '0' : **line - 'a' + 10);
    ++*line;
    return value;
}

#endif
