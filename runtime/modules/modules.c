#include "modules.h"

#include "runtime/base/signal-mask.h"
#include "runtime/process/maps.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>

static struct dc_module *_Atomic newest;
static atomic_uint generation;

static const char *name_of(const struct dl_find_object *object)
{
    const char *name = object->dlfo_link_map->l_name;
    return *name ? name : (const char *)getauxval(AT_EXECFN);
}

static struct dc_module *create(const struct dl_find_object *object)
{
    size_t name_size = strlen(name_of(object)) + 1;
    struct dc_module *module = dc_allocate_forever(sizeof *module + name_size);
    if (!module)
        return NULL;
    module->start = (uintptr_t)object->dlfo_map_start;
    module->end = (uintptr_t)object->dlfo_map_end;
    module->bias = object->dlfo_link_map->l_addr;
    module->is_program = !*object->dlfo_link_map->l_name;
    memcpy(module->name, name_of(object), name_size);
    return module;
}

/* A program that sets its title may overwrite its own name. */
static bool describes(const struct dc_module *module, const struct dl_find_object *object)
{
    return module->start == (uintptr_t)object->dlfo_map_start &&
           module->end == (uintptr_t)object->dlfo_map_end &&
           (module->is_program || strcmp(module->name, object->dlfo_link_map->l_name) == 0);
}

struct dc_module *dc_loaded_module_at(uintptr_t address)
{
    struct dl_find_object object;
    if (_dl_find_object((void *)address, &object) != 0)
        return NULL;
    struct dc_module *first = newest, *created = NULL;
    do {
        for (struct dc_module *module = first; module; module = module->older)
            if (describes(module, &object))
                return module;
        if (!created && !(created = create(&object)))
            return NULL;
        created->older = first;
    } while (!atomic_compare_exchange_strong(&newest, &first, created));
    return created;
}

/* The kernel's paths are absolute and free of links, wherever the program has moved since. */
static void remember_path(const struct dc_mapping *mapping, void *unused)
{
    (void)unused;
    struct dc_module *module = *mapping->name == '/' ? dc_loaded_module_at(mapping->start) : NULL;
    if (!module || module->path)
        return;
    size_t size = strlen(mapping->name) + 1;
    char *path = dc_allocate_forever(size);
    if (path)
        module->path = memcpy(path, mapping->name, size);
}

void dc_modules_remember_all(void)
{
    /* A handler that jumps out would leave the file open. */
    uint64_t signal_mask = dc_hold_signals(DC_BLOCKABLE_SIGNALS);
    dc_for_each_mapping(remember_path, NULL);
    dc_set_true_mask(signal_mask);
}

static bool holds(const struct dc_module *module, uintptr_t address)
{
    return address >= module->start && address < module->end;
}

const struct dc_module *dc_module_at(uintptr_t address)
{
    struct dc_module *module = dc_loaded_module_at(address);
    if (module && !module->path)
        dc_modules_remember_all();
    for (struct dc_module *unloaded = newest; !module && unloaded; unloaded = unloaded->older)
        module = holds(unloaded, address) ? unloaded : NULL;
    /* Without /proc, the loader's name has to do. */
    if (module && !module->path)
        module->path = module->name;
    return module;
}

const struct dc_module *dc_newest_module(void)
{
    return newest;
}

unsigned dc_modules_generation(void)
{
    return generation;
}

void dc_modules_were_unloaded(void)
{
    generation++;
}

bool dc_is_checked_code(uintptr_t address)
{
    for (const struct dc_module *module = newest; module; module = module->older)
        if (module->is_checked && holds(module, address))
            return true;
    return false;
}

static bool was_checked_before(const struct dc_module *module)
{
    for (const struct dc_module *other = module->older; other; other = other->older)
        if (other->was_checked && strcmp(other->name, module->name) == 0)
            return true;
    return false;
}

void dc_for_each_checked_module(void (*visit)(const char *name, void *context), void *context)
{
    for (const struct dc_module *module = newest; module; module = module->older)
        if (module->was_checked && !was_checked_before(module))
            visit(module->name, context);
}
