#include "modules.h"

#include "internal/proc-maps.h"
#include "internal/stand-in.h"
#include "internal/text.h"
#include "session.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>

struct load_counts {
    unsigned long long added;
    unsigned long long removed;
};

static struct dc_module *newest;
static atomic_uint generation;

static struct dc_module *find_known(const struct dl_find_object *object)
{
    uint64_t name_hash = dc_hash_string(1, object->dlfo_link_map->l_name);
    struct dc_module *module = newest;
    while (module &&
           (module->start != (uintptr_t)object->dlfo_map_start || module->name_hash != name_hash))
        module = module->older;
    return module;
}

static void remember(const struct dl_find_object *object, const char *path)
{
    size_t path_size = strlen(path) + 1;
    struct dc_module *module =
        find_known(object) ? NULL : dc_allocate_forever(sizeof *module + path_size);
    if (!module)
        return;
    module->older = newest;
    module->start = (uintptr_t)object->dlfo_map_start;
    module->end = (uintptr_t)object->dlfo_map_end;
    module->bias = object->dlfo_link_map->l_addr;
    module->name_hash = dc_hash_string(1, object->dlfo_link_map->l_name);
    memcpy(module->path, path, path_size);
    newest = module;
}

static void remember_mapping(const char *line)
{
    uintptr_t start = dc_maps_take_address(&line);
    const char *path = strchr(line, '/');
    struct dl_find_object object;
    if (path && _dl_find_object((void *)start, &object) == 0)
        remember(&object, path);
}

/* The kernel's paths are absolute and free of links, wherever the program has moved since. */
void dc_modules_remember_all(void)
{
    static char buffer[2 * PATH_MAX];
    long fd = dc_maps_open();
    if (dc_failed(fd))
        return;
    size_t held = 0;
    for (long got; (got = DC_SYSCALL(SYS_read, fd, buffer + held, sizeof buffer - held)) > 0;) {
        char *line = buffer;
        held += (size_t)got;
        for (char *end; (end = memchr(line, '\n', held)); line = end + 1) {
            *end = '\0';
            remember_mapping(line);
            held -= (size_t)(end + 1 - line);
        }
        memmove(buffer, line, held);
    }
    DC_SYSCALL(SYS_close, fd);
}

const struct dc_module *dc_module_at(uintptr_t address)
{
    struct dl_find_object object;
    if (_dl_find_object((void *)address, &object) != 0) {
        const struct dc_module *unloaded = newest;
        while (unloaded && (address < unloaded->start || address >= unloaded->end))
            unloaded = unloaded->older;
        return unloaded;
    }
    if (!find_known(&object)) {
        dc_modules_remember_all();
        /* Without /proc, the dynamic linker's name has to do. */
        const char *name = object.dlfo_link_map->l_name;
        remember(&object, *name ? name : (const char *)getauxval(AT_EXECFN));
    }
    return find_known(&object);
}

const struct dc_module *dc_newest_module(void)
{
    return newest;
}

unsigned dc_modules_generation(void)
{
    return generation;
}

static int copy_load_counts(struct dl_phdr_info *info, size_t size, void *counts)
{
    (void)size;
    *(struct load_counts *)counts = (struct load_counts){info->dlpi_adds, info->dlpi_subs};
    return 1;
}

static struct load_counts load_counts(void)
{
    struct load_counts counts = {0};
    dl_iterate_phdr(copy_load_counts, &counts);
    return counts;
}

/* Stored stacks outlive their libraries, so note every library before one goes. */
DC_EXPORT int dlclose(void *handle)
{
    DC_ENTRY(dlclose);
    static unsigned long long added_when_noted;
    int (*next_dlclose)(void *) = dc_next_definition(&entry);
    struct load_counts before = load_counts();
    uint64_t signal_mask = dc_session_enter();
    if (added_when_noted != before.added)
        dc_modules_remember_all();
    added_when_noted = before.added;
    dc_session_leave(signal_mask);

    int result = next_dlclose(handle);
    if (load_counts().removed != before.removed)
        generation++;
    return result;
}
