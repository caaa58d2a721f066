#include "internal/libc.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <gnu/libc-version.h>
#include <unistd.h>

typedef void constructor(int count, char **arguments, char **environment);

struct dc_libc dc_libc;

static const struct link_map *module_at(uintptr_t address)
{
    struct dl_find_object object;
    return _dl_find_object((void *)address, &object) == 0 ? object.dlfo_link_map : NULL;
}

static const struct link_map *find_libc(void)
{
    return module_at((uintptr_t)gnu_get_libc_version());
}

bool dc_libc_holds(uintptr_t address)
{
    return module_at(address) == find_libc();
}

uintptr_t dc_dynamic_value(const struct link_map *module, long tag)
{
    for (const ElfW(Dyn) *entry = module->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* They only note the arguments. A dlopen before them would run them with none, and for good. */
static void run_libcs_constructors(int count, char **arguments, char **environment)
{
    constructor **constructors =
        (constructor **)(dc_libc.module->l_addr + dc_dynamic_value(dc_libc.module, DT_INIT_ARRAY));
    size_t size = dc_dynamic_value(dc_libc.module, DT_INIT_ARRAYSZ);
    for (size_t i = 0; i < size / sizeof *constructors; i++)
        constructors[i](count, arguments, environment);
}

void dc_libc_start(int count, char **arguments, char **environment)
{
    dc_libc.module = find_libc();
    dc_libc.was_running = environ != NULL;
    if (!dc_libc.was_running)
        run_libcs_constructors(count, arguments, environment);
    dc_libc.handle = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
}
