/* Between the files that plan stock code. */
#ifndef DEFCHECK_ARM_PATCH_STOCK_CODE_H
#define DEFCHECK_ARM_PATCH_STOCK_CODE_H

#include "runtime/patch/stock-planner.h"

/* Offsets in the segment. */
struct dc_section {
    struct dc_planning *planning;
    size_t start, end;
};

/*
 * Instructions lie at even offsets, so the planner's bit for such an offset says that a branch may
 * lead there, and the next one that a function may start there.
 */
static inline void dc_note_entry(struct dc_planning *planning, size_t offset)
{
    dc_note_target(planning, offset & ~(size_t)1);
    dc_note_target(planning, offset | 1);
}

static inline uint16_t dc_half_at(const struct dc_planning *planning, size_t offset)
{
    return *(const uint16_t *)(planning->code.bytes + offset);
}

static inline uint32_t dc_word_at(const struct dc_planning *planning, size_t offset)
{
    return dc_half_at(planning, offset) | (uint32_t)dc_half_at(planning, offset + 2) << 16;
}

/* The offset of the word that a Thumb load at that offset names by its distance. */
static inline size_t dc_literal_offset(size_t offset, size_t distance)
{
    return dc_round_down(offset + 4, 4) + distance;
}

/* By symbols and relocations, and by what the code branches to or takes the address of. */
void dc_note_listed_entries(struct dc_planning *planning, const ElfW(Shdr) * table);
void dc_note_branches(const struct dc_section *section);

/* Where the 2-byte branch at that offset leads, or SIZE_MAX if it is none. */
size_t dc_narrow_target(const struct dc_planning *planning, size_t offset);

void dc_plan_frame(const struct dc_section *section, size_t entry);

#endif
