/*
 * What the program has done to the heap's pages. It is undone when their block is freed, and kept
 * when a lazily filled page has to become anonymous memory. A range may hold any addresses, and
 * counts as far as its start is the heap's.
 */
#ifndef DEFCHECK_MALLOC_PAGE_TRAITS_H
#define DEFCHECK_MALLOC_PAGE_TRAITS_H

#include "runtime/blocks/block.h"

enum {
    DC_PAGE_PROTECTION = 0x7, /* how it differs from PROT_READ | PROT_WRITE */
    DC_PAGE_DONTFORK = 0x8,
    DC_PAGE_DONTDUMP = 0x10,
    DC_PAGE_WIPEONFORK = 0x20,
    DC_PAGE_HUGE = 0x40,
    DC_PAGE_GUARD = 0x80,
    DC_PAGE_MLOCKED = 0x100,
    DC_PAGE_REMAPPED = 0x200, /* the program has unmapped it, or mapped something over it */
    DC_PAGE_PATCHED = 0x400,  /* anonymous, in a region of pattern */
    DC_PAGE_KEY = 0xf000,
};

#define DC_PAGE_KEY_SHIFT 12

/* Linux 6.13 has these, and older headers do not. */
#define DC_MADV_GUARD_INSTALL 102
#define DC_MADV_GUARD_REMOVE 103

unsigned dc_page_traits(uintptr_t page);

/* Where the pages end, from `start` on, that agree in the traits of `mask`. */
uintptr_t dc_end_of_like_pages(uintptr_t start, uintptr_t limit, unsigned mask);

/* How many of the range's first bytes lie in spans. */
size_t dc_heap_covered(uintptr_t start, size_t size);

void dc_page_traits_set(uintptr_t start, size_t size, unsigned mask, unsigned traits);

/* The pages may change or vanish with no write, so guards and freed blocks there prove nothing. */
void dc_pages_unwatch(uintptr_t start, size_t size);
void dc_pages_unwatch_unless_in_block(uintptr_t start, size_t size);

/* For a new mapping of pages that had these traits. */
void dc_page_traits_apply(uintptr_t start, size_t size, unsigned traits);

/* Makes the whole pages in the range ordinary memory again. */
void dc_page_traits_undo(uintptr_t start, size_t size);

/* For pages that are about to be replaced. */
void dc_page_traits_forget(uintptr_t start, size_t size);

/* Each run of patched pages costs the process up to four mappings, of about 65,000. */
bool dc_patches_abound(void);
bool dc_patches_are_exhausted(void);

#endif
