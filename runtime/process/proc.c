#include "proc.h"

#include "runtime/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

/* In /proc/PID/stat, after the name. */
#define FIELDS_BEFORE_FLAGS 7

atomic_bool dc_main_thread_has_left;
long dc_emulators_thread;

static unsigned long number_at(const char *digits)
{
    unsigned long number = 0;
    for (; *digits >= '0' && *digits <= '9'; digits++)
        number = 10 * number + (unsigned long)(*digits - '0');
    return number;
}

long dc_read_start_of(const char *path, char *text, size_t room)
{
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (dc_failed(fd))
        return fd;
    DC_SYSCALL(SYS_read, fd, text, room - 1);
    DC_SYSCALL(SYS_close, fd);
    return 0;
}

long dc_for_each_number_in(const char *folder, void (*visit)(long number, void *context),
                           void *context)
{
    long fd = DC_SYSCALL(SYS_openat, AT_FDCWD, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (dc_failed(fd))
        return fd;
    _Alignas(struct dirent64) char buffer[2048] = "";
    for (long size; (size = DC_SYSCALL(SYS_getdents64, fd, buffer, sizeof buffer)) > 0;)
        for (long offset = 0; offset < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(buffer + offset);
            if (entry->d_name[0] != '.')
                visit((long)number_at(entry->d_name), context);
            offset += entry->d_reclen;
        }
    DC_SYSCALL(SYS_close, fd);
    return 0;
}

long dc_thread_status_read(struct dc_thread_status *status, long process, long id)
{
    char buffer[64], line[256] = "";
    struct dc_text path = DC_TEXT(buffer);
    if (process)
        dc_text_format(&path, "/proc/%ld/task/%ld/stat", process, id);
    else
        dc_text_format(&path, "/proc/self/task/%ld/stat", id);
    long result = dc_read_start_of(path.data, line, sizeof line);
    if (result != 0)
        return result == -ENOENT ? -ESRCH : result;
    const char *name_end = strrchr(line, ')'), *space = name_end;
    for (int i = 0; space && i < FIELDS_BEFORE_FLAGS; i++)
        space = strchr(space + 1, ' ');
    if (!space)
        return -ESRCH;
    *status = (struct dc_thread_status){name_end[strlen(") ")], number_at(space + 1)};
    return 0;
}

long dc_thread_id_in_proc(void)
{
    char link[64] = "";
    DC_SYSCALL(SYS_readlink, "/proc/thread-self", link, sizeof link - 1);
    return (long)number_at(basename(link));
}

bool dc_has_tracer(void)
{
    static const char label[] = "\nTracerPid:\t";
    char status[512] = "";
    dc_read_start_of("/proc/self/status", status, sizeof status);
    const char *line = strstr(status, label);
    return line && number_at(line + strlen(label));
}
