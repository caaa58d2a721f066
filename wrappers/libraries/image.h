/* A module in memory, which the loader need not have listed or relocated yet. */
#ifndef DEFCHECK_LIBRARIES_IMAGE_H
#define DEFCHECK_LIBRARIES_IMAGE_H

#include "runtime/modules/libc.h"

struct dc_image {
    struct link_map map; /* only l_addr and l_ld are set */
    const ElfW(Phdr) * segments;
    size_t segment_count;
    uintptr_t start, size;
};

/* Both are false if the module has no dynamic section. The second takes any mapping's start. */
bool dc_image_of(struct dc_image *image, const struct dl_phdr_info *module);
bool dc_image_at(struct dc_image *image, uintptr_t start, size_t mapped_size);

/* Where the module has none, programs know it by the last part of its path. */
const char *dc_soname(const struct dc_image *image, const char *path);

/* The symbol that a program which wants that version, or with NULL any, would get; or NULL. */
dc_symbol *dc_symbol_in_version(const struct dc_image *image, const char *name,
                                const char *version);

/* The segment of that type which holds the address, or NULL. */
const ElfW(Phdr) * dc_segment_at(const struct dc_image *image, unsigned type, uintptr_t address);

/* Gives a loaded segment the protection that its header says, and `added` too. */
bool dc_protect_segment(const struct dc_image *image, const ElfW(Phdr) * segment, int added);

#endif
