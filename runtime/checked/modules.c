#include "modules.h"

#include "hooks.h"

#include "internal/report.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/auxv.h>

struct checked_module {
    struct checked_module *next;
    _Atomic uintptr_t start, end; /* empty once unloaded */
    char path[];
};

static struct checked_module *_Atomic checked_modules;

static const char *path_of(const struct dl_find_object *object)
{
    const char *path = object->dlfo_link_map->l_name;
    return *path ? path : (const char *)getauxval(AT_EXECFN);
}

static bool is_in_library(uintptr_t address, const char *name)
{
    struct dl_find_object object;
    return _dl_find_object((void *)address, &object) == 0 &&
           strstr(object.dlfo_link_map->l_name, name);
}

bool dc_is_libc_code(uintptr_t address)
{
    return is_in_library(address, "/libc.so.") || is_in_library(address, "/libm.so.");
}

bool dc_is_loader_code(uintptr_t address)
{
    return is_in_library(address, "/ld-linux");
}

bool dc_is_cxx_library_code(uintptr_t address)
{
    return is_in_library(address, "/libstdc++.so.") || is_in_library(address, "/libc++");
}

bool dc_is_own_code(uintptr_t address)
{
    return is_in_library(address, "/libdefcheck.so");
}

bool dc_is_in_a_module(uintptr_t address)
{
    struct dl_find_object object;
    return _dl_find_object((void *)address, &object) == 0;
}

static struct checked_module *module_at(uintptr_t address)
{
    struct checked_module *module = checked_modules;
    while (module && (address < module->start || address >= module->end))
        module = module->next;
    return module;
}

bool dc_is_checked_code(uintptr_t address)
{
    return module_at(address) != NULL;
}

static _Noreturn void refuse(const char *path)
{
    static const char advice[] = " holds code from another version of defcheck-cc; rebuild it";
    static char message[PATH_MAX + sizeof advice];
    memcpy(stpncpy(message, path, PATH_MAX), advice, sizeof advice);
    dc_fatal(message);
}

static struct checked_module *module_named(const char *path)
{
    struct checked_module *module = checked_modules;
    while (module && strcmp(module->path, path) != 0)
        module = module->next;
    if (module)
        return module;
    size_t size = strlen(path) + 1;
    module = dc_allocate_forever(sizeof *module + size);
    if (module) {
        memcpy(module->path, path, size);
        module->next = checked_modules;
        checked_modules = module;
    }
    return module;
}

/* The loader runs constructors one at a time. */
void __defcheck_module_start(uint32_t abi_version, void *anchor)
{
    struct dl_find_object object;
    if (_dl_find_object(anchor, &object) != 0)
        return;
    if (abi_version != DC_CHECKED_ABI_VERSION)
        refuse(path_of(&object));
    struct checked_module *module = module_named(path_of(&object));
    if (module) {
        module->start = (uintptr_t)object.dlfo_map_start;
        module->end = (uintptr_t)object.dlfo_map_end;
    }
}

void __defcheck_module_end(void *anchor)
{
    struct checked_module *module = module_at((uintptr_t)anchor);
    if (module)
        module->end = 0;
}

void dc_for_each_checked_module(void (*visit)(const char *path, void *context), void *context)
{
    for (const struct checked_module *module = checked_modules; module; module = module->next)
        visit(module->path, context);
}
