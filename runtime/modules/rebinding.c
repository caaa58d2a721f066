#include "rebinding.h"

#include <sys/mman.h>

#define SYMBOL_OF(info) (sizeof(info) == 8 ? ELF64_R_SYM((uint64_t)(info)) : ELF32_R_SYM(info))

struct search {
    const struct link_map *module;
    uint32_t type;
    uintptr_t address;
    const ElfW(Phdr) * found;
};

static int search_module(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    if (info->dlpi_name != search->module->l_name)
        return 0;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++)
        if (segment->p_type == search->type &&
            search->address - (info->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            search->found = segment;
    return search->found != NULL;
}

static const ElfW(Phdr) *
    segment_at(const struct link_map *module, uint32_t type, uintptr_t address)
{
    struct search search = {module, type, address, NULL};
    dl_iterate_phdr(search_module, &search);
    return search.found;
}

static int protection_of(const ElfW(Phdr) * segment)
{
    return PROT_READ | (segment->p_flags & PF_W ? PROT_WRITE : 0) |
           (segment->p_flags & PF_X ? PROT_EXEC : 0);
}

static bool protect_symbols(const struct link_map *module, int added)
{
    const ElfW(Phdr) *segment = segment_at(module, PT_LOAD, dc_dynamic_address(module, DT_SYMTAB));
    if (!segment)
        return false;
    uintptr_t start = module->l_addr + segment->p_vaddr;
    return DC_SYSCALL(SYS_mprotect, dc_round_down(start, DC_PAGE_SIZE),
                      start % DC_PAGE_SIZE + segment->p_memsz, protection_of(segment) | added) == 0;
}

bool dc_symbols_unlock(const struct link_map *module)
{
    return protect_symbols(module, PROT_WRITE);
}

void dc_symbols_lock(const struct link_map *module)
{
    protect_symbols(module, 0);
}

void dc_redirect_symbol(const struct link_map *module, const char *name, const void *function)
{
    for (dc_symbol *symbol = NULL; (symbol = dc_next_symbol(module, name, symbol));)
        symbol->st_value = (uintptr_t)function - module->l_addr;
}

void dc_for_each_reference(const struct link_map *module, dc_reference_visitor *visit,
                           void *context)
{
    bool calls_have_addends = dc_dynamic_value(module, DT_PLTREL) == DT_RELA;
    const struct {
        long address, size;
        size_t step, without_symbol;
    } tables[] = {
        {DT_JMPREL, DT_PLTRELSZ, calls_have_addends ? sizeof(ElfW(Rela)) : sizeof(ElfW(Rel)), 0},
        {DT_RELA, DT_RELASZ, sizeof(ElfW(Rela)), dc_dynamic_value(module, DT_RELACOUNT)},
        {DT_REL, DT_RELSZ, sizeof(ElfW(Rel)), dc_dynamic_value(module, DT_RELCOUNT)},
    };
    const dc_symbol *symbols = (const dc_symbol *)dc_dynamic_address(module, DT_SYMTAB);
    const char *names = (const char *)dc_dynamic_address(module, DT_STRTAB);
    for (size_t i = 0; i < DC_COUNT(tables); i++) {
        uintptr_t at = dc_dynamic_address(module, tables[i].address);
        uintptr_t end = at + dc_dynamic_value(module, tables[i].size);
        for (at += tables[i].without_symbol * tables[i].step; at < end; at += tables[i].step) {
            /* Both forms start alike. */
            const ElfW(Rel) *relocation = (const ElfW(Rel) *)at;
            const dc_symbol *symbol = &symbols[SYMBOL_OF(relocation->r_info)];
            if (symbol != symbols)
                visit(names + symbol->st_name, symbol, module->l_addr + relocation->r_offset,
                      context);
        }
    }
}

bool dc_rebind_slot(const struct link_map *module, uintptr_t slot, const void *function)
{
    const ElfW(Phdr) *loaded = segment_at(module, PT_LOAD, slot);
    const ElfW(Phdr) *sealed = segment_at(module, PT_GNU_RELRO, slot);
    uintptr_t page = dc_round_down(slot, DC_PAGE_SIZE);
    /* The loader leaves the last page writable, unless the segment fills it. */
    bool is_read_only =
        sealed && page + DC_PAGE_SIZE <= module->l_addr + sealed->p_vaddr + sealed->p_memsz;
    if (!loaded || !(loaded->p_flags & PF_W) ||
        (is_read_only && DC_SYSCALL(SYS_mprotect, page, DC_PAGE_SIZE, PROT_READ | PROT_WRITE) != 0))
        return false;
    *(const void **)slot = function;
    if (is_read_only)
        DC_SYSCALL(SYS_mprotect, page, DC_PAGE_SIZE, PROT_READ);
    return true;
}
