#include "image.h"

#include "runtime/shadow/addressable.h"

#include <string.h>
#include <sys/mman.h>

#define HIDDEN_VERSION 0x8000

bool dc_image_of(struct dc_image *image, const struct dl_phdr_info *module)
{
    *image = (struct dc_image){.map.l_addr = module->dlpi_addr,
                               .segments = module->dlpi_phdr,
                               .segment_count = module->dlpi_phnum};
    for (size_t i = 0; i < image->segment_count; i++) {
        const ElfW(Phdr) *segment = &image->segments[i];
        uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_DYNAMIC)
            image->map.l_ld = (ElfW(Dyn) *)start;
        if (segment->p_type == PT_LOAD && !image->size)
            image->start = start;
        if (segment->p_type == PT_LOAD)
            image->size = start + segment->p_memsz - image->start;
    }
    return image->map.l_ld != NULL;
}

bool dc_image_at(struct dc_image *image, uintptr_t start, size_t mapped_size)
{
    ElfW(Ehdr) header;
    if (mapped_size < sizeof header || !dc_read_safely(&header, start, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return false;
    struct dl_phdr_info module = {.dlpi_phdr = (const ElfW(Phdr) *)(start + header.e_phoff),
                                  .dlpi_phnum = header.e_phnum};
    size_t table_size = header.e_phnum * sizeof *module.dlpi_phdr;
    if (header.e_phoff + table_size > dc_min(mapped_size, DC_PAGE_SIZE))
        return false;
    dc_image_of(image, &module);
    module.dlpi_addr = start - dc_round_down(image->start, DC_PAGE_SIZE);
    return dc_image_of(image, &module) && dc_is_readable((uintptr_t)image->map.l_ld, 1);
}

static const char *string_at(const struct dc_image *image, size_t offset)
{
    return (const char *)dc_dynamic_address(&image->map, DT_STRTAB) + offset;
}

const char *dc_soname(const struct dc_image *image, const char *path)
{
    size_t offset = dc_dynamic_value(&image->map, DT_SONAME);
    const char *last_slash = strrchr(path, '/');
    return offset ? string_at(image, offset) : last_slash ? last_slash + 1 : path;
}

static const char *name_of_version(const struct dc_image *image, unsigned index)
{
    const char *at = (const char *)dc_dynamic_address(&image->map, DT_VERDEF);
    for (size_t left = dc_dynamic_value(&image->map, DT_VERDEFNUM); at && left; left--) {
        const ElfW(Verdef) *version = (const ElfW(Verdef) *)at;
        if (version->vd_ndx == index)
            return string_at(image, ((const ElfW(Verdaux) *)(at + version->vd_aux))->vda_name);
        at += version->vd_next;
    }
    return "";
}

dc_symbol *dc_symbol_in_version(const struct dc_image *image, const char *name, const char *version)
{
    const dc_symbol *symbols = (const dc_symbol *)dc_dynamic_address(&image->map, DT_SYMTAB);
    const ElfW(Versym) *indices = (const ElfW(Versym) *)dc_dynamic_address(&image->map, DT_VERSYM);
    dc_symbol *symbol = NULL;
    while ((symbol = dc_next_symbol(&image->map, name, symbol))) {
        unsigned index = indices ? indices[symbol - symbols] : VER_NDX_GLOBAL;
        if (index == VER_NDX_GLOBAL ||
            (version ? strcmp(name_of_version(image, index & ~HIDDEN_VERSION), version) == 0
                     : !(index & HIDDEN_VERSION)))
            break;
    }
    return symbol;
}

const ElfW(Phdr) * dc_segment_at(const struct dc_image *image, unsigned type, uintptr_t address)
{
    for (size_t i = 0; i < image->segment_count; i++) {
        const ElfW(Phdr) *segment = &image->segments[i];
        if (segment->p_type == type &&
            address - image->map.l_addr - segment->p_vaddr < segment->p_memsz)
            return segment;
    }
    return NULL;
}

bool dc_protect_segment(const struct dc_image *image, const ElfW(Phdr) * segment, int added)
{
    uintptr_t start = image->map.l_addr + segment->p_vaddr;
    return segment->p_flags & PF_W ||
           DC_SYSCALL(SYS_mprotect, dc_round_down(start, DC_PAGE_SIZE),
                      start % DC_PAGE_SIZE + segment->p_memsz,
                      PROT_READ | (segment->p_flags & PF_X ? PROT_EXEC : 0) | added) == 0;
}
