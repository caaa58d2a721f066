/* A module's file, mapped whole. Nothing in it is trusted to lie within it. */
#ifndef DEFCHECK_PATCH_ELF_FILE_H
#define DEFCHECK_PATCH_ELF_FILE_H

#include "runtime/base/base.h"

#include <link.h>

static inline bool dc_file_holds(size_t file_size, uint64_t offset, uint64_t size)
{
    return offset <= file_size && size <= file_size - offset;
}

/* These return the count, which is 0 if the table is missing or cut off. */
static inline size_t dc_file_segments(const uint8_t *file, size_t size, const ElfW(Phdr) * *table)
{
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header ||
        !dc_file_holds(size, header->e_phoff, header->e_phnum * sizeof **table))
        return 0;
    *table = (const void *)(file + header->e_phoff);
    return header->e_phnum;
}

static inline size_t dc_file_sections(const uint8_t *file, size_t size, const ElfW(Shdr) * *table)
{
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header ||
        !dc_file_holds(size, header->e_shoff, header->e_shnum * sizeof **table))
        return 0;
    *table = (const void *)(file + header->e_shoff);
    return header->e_shnum;
}

/* The first segment of that type, or NULL. */
static inline const ElfW(Phdr) * dc_file_segment(const uint8_t *file, size_t size, unsigned type)
{
    const ElfW(Phdr) * table;
    for (size_t i = 0, count = dc_file_segments(file, size, &table); i < count; i++)
        if (table[i].p_type == type && dc_file_holds(size, table[i].p_offset, table[i].p_filesz))
            return &table[i];
    return NULL;
}

/* The bytes at an address as the linker gave it, and how many follow in their segment; or NULL. */
static inline const uint8_t *dc_file_bytes_at(const uint8_t *file, size_t size, uintptr_t address,
                                              size_t *left)
{
    const ElfW(Phdr) * table;
    for (size_t i = 0, count = dc_file_segments(file, size, &table); i < count; i++) {
        size_t offset = address - table[i].p_vaddr;
        if (table[i].p_type == PT_LOAD && offset < table[i].p_filesz &&
            dc_file_holds(size, table[i].p_offset, table[i].p_filesz)) {
            *left = table[i].p_filesz - offset;
            return file + table[i].p_offset + offset;
        }
    }
    return NULL;
}

#endif
