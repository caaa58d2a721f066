#include "held-files.h"

#include "support.h"

#include "runtime/options/options.h"

#include <ctype.h>
#include <fcntl.h>
#include <unistd.h>

struct held_file {
    char *name;
    int fd;
};

struct held_files {
    struct held_file *items;
    size_t count;
};

static struct held_files modules, folders;

static int find(const struct held_files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].name, name) == 0)
            return files->items[i].fd;
    return -1;
}

static void hold(struct held_files *files, const char *name, const char *path, int flags)
{
    int fd = find(files, name) < 0 ? open(path, flags) : -1;
    if (fd >= 0)
        *DC_APPEND(*files) = (struct held_file){xstrdup(name), fd};
}

void dc_hold_module(const char *path)
{
    hold(&modules, path, path, O_RDONLY | O_NONBLOCK);
}

void dc_release_modules(void)
{
    while (modules.count) {
        struct held_file *module = &modules.items[--modules.count];
        close(module->fd);
        free(module->name);
    }
}

int dc_open_held_module(const char *path)
{
    int fd = find(&modules, path);
    return fd < 0 ? -1 : dup(fd);
}

/* What the files of all processes have in common. The caller frees it. */
static char *without_process_id(const char *path)
{
    char *shape = xstrdup(path), *to = shape + (lbasename(path) - path);
    for (const char *from = lbasename(path); *from; from++)
        if (!isdigit((unsigned char)*from))
            *to++ = *from;
        else if (!isdigit((unsigned char)from[1]))
            *to++ = '0';
    *to = '\0';
    return shape;
}

void dc_hold_output_folder(const char *path)
{
    char *shape = without_process_id(path);
    char *folder = xstrndup(path, (size_t)(lbasename(path) - path));
    hold(&folders, shape, folder, O_PATH | O_DIRECTORY);
    free(folder);
    free(shape);
}

int dc_open_output(const char *path, int flags)
{
    char *shape = without_process_id(path);
    int folder = find(&folders, shape);
    free(shape);
    flags |= O_CREAT | O_NOCTTY;
    return folder < 0 ? open(path, flags, DC_NEW_FILE_MODE)
                      : openat(folder, lbasename(path), flags, DC_NEW_FILE_MODE);
}
