#include "libc.h"

#include "runtime/base/gnu-hash.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <gnu/libc-version.h>
#include <string.h>
#include <unistd.h>

typedef void constructor(int count, char **arguments, char **environment);

struct dc_libc dc_libc;

const struct link_map *dc_link_map_at(uintptr_t address)
{
    struct dl_find_object object;
    return _dl_find_object((void *)address, &object) == 0 ? object.dlfo_link_map : NULL;
}

static const struct link_map *find_libc(void)
{
    return dc_link_map_at((uintptr_t)gnu_get_libc_version());
}

bool dc_libc_holds(uintptr_t address)
{
    return dc_link_map_at(address) == find_libc();
}

uintptr_t dc_dynamic_value(const struct link_map *module, long tag)
{
    for (const ElfW(Dyn) *entry = module->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The loader has added the module's base, unless the section is read-only. */
uintptr_t dc_dynamic_address(const struct link_map *module, long tag)
{
    uintptr_t value = dc_dynamic_value(module, tag);
    return value && value < module->l_addr ? module->l_addr + value : value;
}

/* The index of the next symbol after `index` that may have the name, or 0. */
static size_t next_candidate(const struct link_map *module, const char *name, size_t index)
{
    const struct dc_gnu_hash_table *table = (const void *)dc_dynamic_address(module, DT_GNU_HASH);
    if (!table) {
        /* The older kind of table starts with the counts of its buckets and of all symbols. */
        const uint32_t *counts = (const uint32_t *)dc_dynamic_address(module, DT_HASH);
        return counts && index + 1 < counts[1] ? index + 1 : 0;
    }
    const uint32_t *buckets =
        (const uint32_t *)((const char *)table + dc_gnu_hash_buckets_offset(table));
    if (index) {
        uint32_t link = buckets[table->bucket_count + index - table->first_hashed];
        return link & DC_GNU_HASH_ENDS_CHAIN ? 0 : index + 1;
    }
    return table->bucket_count ? buckets[dc_gnu_hash(name) % table->bucket_count] : 0;
}

dc_symbol *dc_next_symbol(const struct link_map *module, const char *name, const dc_symbol *after)
{
    dc_symbol *symbols = (dc_symbol *)dc_dynamic_address(module, DT_SYMTAB);
    const char *names = (const char *)dc_dynamic_address(module, DT_STRTAB);
    if (!symbols || !names)
        return NULL;
    for (size_t i = after ? (size_t)(after - symbols) : 0; (i = next_candidate(module, name, i));)
        if (symbols[i].st_shndx != SHN_UNDEF && strcmp(names + symbols[i].st_name, name) == 0)
            return &symbols[i];
    return NULL;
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
}

void dc_libc_open(void)
{
    dc_libc.handle = dlopen(LIBC_SO, RTLD_LAZY | RTLD_NOLOAD);
}
