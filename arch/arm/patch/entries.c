/*
 * Stock C has no table of its functions here. Constants lie among the instructions, so some of
 * what is noted is false: an entry counts only if a prologue follows it.
 */
#include "stock-code.h"

#include "encodings.h"

#include "runtime/patch/elf-file.h"

#define FARTHEST_LOAD 64 /* before the instruction that adds pc to it */

/* Halfwords, each with a mask of the bits that count. */
#define ADD_PC 0x4478, 0xff78
#define COMPARE_AND_BRANCH 0xb100, 0xf500
#define CONDITIONAL_BRANCH 0xd000, 0xf000
#define BRANCH 0xe000, 0xf800
#define WIDE_BRANCH_START 0xf000, 0xf800
#define WIDE_BRANCH_END 0x8000, 0x8000
#define ARM_BRANCH_END 0xea00, 0xfe00 /* b and bl */

static bool is(uint32_t half, uint32_t bits, uint32_t mask)
{
    return (half & mask) == bits;
}

static void note_address(struct dc_planning *planning, uintptr_t address)
{
    dc_note_entry(planning, address - planning->segment->header->p_vaddr);
}

static void note_relocated_pointer(struct dc_planning *planning, const ElfW(Rel) * relocation)
{
    const struct dc_segment *segment = planning->segment;
    size_t left;
    const uint8_t *word =
        dc_file_bytes_at(segment->file, segment->file_size, relocation->r_offset, &left);
    if (ELF32_R_TYPE(relocation->r_info) == R_ARM_RELATIVE && word && left >= sizeof(uint32_t) &&
        relocation->r_offset % sizeof(uint32_t) == 0)
        note_address(planning, *(const uint32_t *)word);
}

void dc_note_listed_entries(struct dc_planning *planning, const ElfW(Shdr) * table)
{
    const void *start = planning->segment->file + table->sh_offset;
    if (!dc_file_holds(planning->segment->file_size, table->sh_offset, table->sh_size))
        return;
    if (table->sh_type == SHT_DYNSYM || table->sh_type == SHT_SYMTAB) {
        const ElfW(Sym) *symbols = start;
        for (size_t i = 0; i < table->sh_size / sizeof *symbols; i++)
            if (ELF32_ST_TYPE(symbols[i].st_info) == STT_FUNC && symbols[i].st_shndx != SHN_UNDEF)
                note_address(planning, symbols[i].st_value);
    } else if (table->sh_type == SHT_REL) {
        for (size_t i = 0; i < table->sh_size / sizeof(ElfW(Rel)); i++)
            note_relocated_pointer(planning, (const ElfW(Rel) *)start + i);
    }
}

static int32_t signed_field(uint32_t value, unsigned bits)
{
    return (int32_t)(value << (32 - bits)) >> (32 - bits);
}

static void note_wide_branch(struct dc_planning *planning, size_t pc, uint32_t first,
                             uint32_t second)
{
    enum {
        LINKS = 0x4000,
        STAYS_THUMB = 0x1000, /* without LINKS: it has no condition */
    };
    uint32_t sign = first >> 10 & 1, high = second >> 13 & 1, low = second >> 11 & 1;
    uint32_t rest = (second & 0x7ff) << 1;
    if (!(second & (LINKS | STAYS_THUMB))) {
        rest |= sign << 20 | low << 19 | high << 18 | (first & 0x3f) << 12;
        dc_note_target(planning, pc + signed_field(rest, 21));
        return;
    }
    rest |= sign << 24 | (uint32_t)(high == sign) << 23 | (uint32_t)(low == sign) << 22 |
            (first & 0x3ff) << 12;
    dc_note_entry(planning, (second & STAYS_THUMB ? pc : pc & ~3U) + signed_field(rest, 25));
}

/* ldr r3, [pc, #DISTANCE]; ...; add r3, pc */
static void note_taken_address(const struct dc_section *section, size_t add, unsigned number)
{
    struct dc_planning *planning = section->planning;
    for (size_t back = 2; back <= FARTHEST_LOAD && back <= add - section->start; back += 2) {
        uint32_t load = dc_word_at(planning, add - back);
        bool is_wide = (load & 0xf000ffff) == (DC_THUMB_WIDE_LOAD_LITERAL | number << 28);
        if (!is_wide && (number > 7 || (load & 0xff00) != (DC_THUMB_LOAD_LITERAL | number << 8)))
            continue;
        size_t literal =
            dc_literal_offset(add - back, is_wide ? load >> 16 & 0xfff : (load & 0xff) * 4);
        if (literal + sizeof(uint32_t) <= section->end)
            dc_note_entry(planning, add + DC_THUMB_PC_AHEAD + dc_word_at(planning, literal));
        return;
    }
}

size_t dc_narrow_target(const struct dc_planning *planning, size_t offset)
{
    uint32_t half = dc_half_at(planning, offset);
    size_t pc = offset + DC_THUMB_PC_AHEAD;
    if (is(half, COMPARE_AND_BRANCH))
        return pc + ((half >> 3 & 0x1f) << 1 | (half >> 9 & 1) << 6);
    if (is(half, CONDITIONAL_BRANCH))
        return pc + signed_field(half << 1, 9);
    return is(half, BRANCH) ? pc + signed_field(half << 1, 12) : SIZE_MAX;
}

void dc_note_branches(const struct dc_section *section)
{
    struct dc_planning *planning = section->planning;
    for (size_t at = section->start; at + 2 <= section->end; at += 2) {
        uint32_t half = dc_half_at(planning, at);
        size_t pc = at + DC_THUMB_PC_AHEAD;
        if (is(half, ADD_PC))
            note_taken_address(section, at, (half & 7) | (half >> 4 & 8));
        else if (half < DC_THUMB_FIRST_WIDE)
            dc_note_target(planning, dc_narrow_target(planning, at));
        else if (is(half, WIDE_BRANCH_START) && is(dc_half_at(planning, at + 2), WIDE_BRANCH_END))
            note_wide_branch(planning, pc, half, dc_half_at(planning, at + 2));
        else if (is(half, ARM_BRANCH_END) && at % 4 == 2)
            dc_note_entry(planning, at - 2 + DC_ARM_PC_AHEAD +
                                        signed_field(dc_word_at(planning, at - 2) << 2, 26));
    }
}
