#include "references.h"

#include "frame.h"
#include "image.h"

#include "runtime/stack/unwind.h"

#include <string.h>
#include <sys/mman.h>

#define FILTER_BITS 12

/* Spares most references a search of the bindings. */
struct filter {
    bool may_be_target[1 << FILTER_BITS];
};

struct module {
    struct dc_image image;
    const dc_symbol *symbols;
    const char *names;
    const struct filter *filter;
    const ElfW(Phdr) * opened; /* its RELRO segment, once that is writable */
};

static size_t filter_index(uintptr_t address)
{
    return (address >> 4 ^ address >> (4 + FILTER_BITS)) % (1 << FILTER_BITS);
}

/* As the loader does, this leaves out a last page that other data shares. */
static bool protect_relro(const struct dc_image *image, const ElfW(Phdr) * relro, int protection)
{
    uintptr_t start = image->map.l_addr + relro->p_vaddr;
    uintptr_t end = dc_round_down(start + relro->p_memsz, DC_PAGE_SIZE);
    start = dc_round_down(start, DC_PAGE_SIZE);
    return DC_SYSCALL(SYS_mprotect, start, end - start, protection) == 0;
}

static bool make_writable(struct module *module, uintptr_t address)
{
    const ElfW(Phdr) *segment = dc_segment_at(&module->image, PT_LOAD, address);
    const ElfW(Phdr) *relro = dc_segment_at(&module->image, PT_GNU_RELRO, address);
    if (relro && !module->opened && protect_relro(&module->image, relro, PROT_READ | PROT_WRITE))
        module->opened = relro;
    return segment && segment->p_flags & PF_W && (!relro || relro == module->opened);
}

static void redirect(struct module *module, uintptr_t slot, const dc_symbol *symbol)
{
    uintptr_t held;
    memcpy(&held, (const void *)slot, sizeof held);
    /* An executable that is not PIE takes its PLT entry for the function's address. */
    bool has_alias = symbol->st_shndx == SHN_UNDEF && symbol->st_value;
    if (!has_alias && !module->filter->may_be_target[filter_index(held)])
        return;
    for (size_t i = 0; i < dc_binding_count; i++) {
        struct dc_binding *binding = &dc_bindings[i];
        if (!binding->target || (!has_alias && binding->target != held) ||
            strcmp(binding->function.symbol, module->names + symbol->st_name) != 0)
            continue;
        if (has_alias)
            binding->alias = module->image.map.l_addr + symbol->st_value;
        uintptr_t thunk = dc_thunk_of(binding);
        if (binding->target == held && slot % sizeof held == 0 && make_writable(module, slot))
            __atomic_store_n((uintptr_t *)slot, thunk, __ATOMIC_RELAXED);
    }
}

/* The first `skipped` relocations of the table have no symbol. */
static void redirect_table(struct module *module, long table_tag, long size_tag, size_t skipped)
{
    const struct link_map *map = &module->image.map;
    const dc_relocation *table = (const dc_relocation *)dc_dynamic_address(map, table_tag);
    size_t count = table ? dc_dynamic_value(map, size_tag) / sizeof *table : 0;
    for (size_t i = skipped; i < count; i++)
        if (dc_gives_address(&table[i]))
            redirect(module, map->l_addr + table[i].r_offset,
                     &module->symbols[DC_RELOCATION_SYMBOL(table[i].r_info)]);
}

static int redirect_module(struct dl_phdr_info *info, size_t size, void *filter)
{
    (void)size;
    struct module module = {.filter = filter};
    if (!dc_image_of(&module.image, info) || dc_is_runtime_code(module.image.start))
        return 0;
    const struct link_map *map = &module.image.map;
    module.symbols = (const dc_symbol *)dc_dynamic_address(map, DT_SYMTAB);
    module.names = (const char *)dc_dynamic_address(map, DT_STRTAB);
    redirect_table(&module, DC_DT_RELOCATIONS, DC_DT_RELOCATIONS_SIZE,
                   dc_dynamic_value(map, DC_DT_RELATIVE_COUNT));
    redirect_table(&module, DT_JMPREL, DT_PLTRELSZ, 0);
    if (module.opened)
        protect_relro(&module.image, module.opened, PROT_READ);
    return 0;
}

void dc_redirect_references(void)
{
    struct filter filter = {0};
    for (size_t i = 0; i < dc_binding_count; i++)
        if (dc_bindings[i].target)
            filter.may_be_target[filter_index(dc_target_of(&dc_bindings[i]))] = true;
    dl_iterate_phdr(redirect_module, &filter);
}
