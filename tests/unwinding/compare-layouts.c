/*
 * usage: compare-layouts calls|instructions ARMHF-FILE [DEBUG-FILE]
 * Compares the frame layouts that defcheck reads from bare code with the compiler's own account in
 * .debug_frame. Prints each place that is wrong or unknown, then the totals.
 */
#include "arch/arm/stack/layout.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <err.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum verdict {
    RIGHT,
    OTHER_BASE, /* the same slots, but one counts from sp and one from the frame pointer */
    UNKNOWN,
    WRONG,
    UNDESCRIBED,
    VERDICTS,
};

/* A mapping symbol: 'a' starts ARM code, 't' Thumb code and 'd' data. */
struct mark {
    uint32_t address;
    char kind;
};

static const char *segment;
static struct dc_arm_code code;
static struct dc_walk walk;
static Dwarf_CFI *frames;
static unsigned long totals[VERDICTS];

static void read_code(uint32_t address, void *to, size_t size)
{
    if (address < code.start || address + size > code.end)
        errx(1, "read outside the code, at %x", address);
    memcpy(to, segment + (address - code.start), size);
}

static Elf *open_elf(const char *path)
{
    Elf *elf = elf_begin(open(path, O_RDONLY), ELF_C_READ_MMAP, NULL);
    if (!elf)
        errx(1, "%s: %s", path, elf_errmsg(-1));
    return elf;
}

static void find_code(Elf *elf)
{
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(elf, i, &header); i++)
        if (header.p_type == PT_LOAD && header.p_flags & PF_X) {
            segment = elf_rawfile(elf, NULL) + header.p_offset;
            code =
                (struct dc_arm_code){header.p_vaddr, header.p_vaddr + header.p_filesz, read_code};
        }
}

static int by_address(const void *left, const void *right)
{
    const struct mark *a = left, *b = right;
    return (a->address > b->address) - (a->address < b->address);
}

static size_t read_marks(Elf *elf, struct mark **marks)
{
    GElf_Shdr header = {0};
    GElf_Sym symbol;
    Elf_Scn *section = NULL;
    while (header.sh_type != SHT_SYMTAB)
        if (!gelf_getshdr(section = elf_nextscn(elf, section), &header))
            errx(1, "no symbol table");
    size_t count = 0;
    *marks = calloc(header.sh_size / header.sh_entsize, sizeof **marks);
    for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
        const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);
        if (name[0] == '$' && symbol.st_value >= code.start && symbol.st_value < code.end)
            (*marks)[count++] = (struct mark){symbol.st_value, name[1]};
    }
    qsort(*marks, count, sizeof **marks, by_address);
    return count;
}

static unsigned true_slot(Dwarf_Frame *frame, int number)
{
    Dwarf_Op room[3], *steps;
    size_t count;
    if (dwarf_frame_register(frame, number, room, &steps, &count) != 0 || count < 2)
        return DC_SLOT_UNCHANGED;
    return (unsigned)(-(int64_t)steps[1].number / 4);
}

static enum verdict compare(Dwarf_Frame *frame, const struct dc_frame_layout *layout, bool is_call)
{
    Dwarf_Op *top;
    size_t count;
    dwarf_frame_cfa(frame, &top, &count);
    for (int number = 4; number <= DC_ARM_LR; number += number == DC_ARM_FP ? 3 : 1) {
        unsigned slot = layout->slots[number];
        /* Next to a push or a pop, the register and its slot hold the same. */
        bool is_harmless = slot == DC_SLOT_LOST || (!is_call && slot == DC_SLOT_UNCHANGED);
        /* gcc does not describe a register that it pushes only to align the stack. */
        is_harmless |= slot == 2 && true_slot(frame, number) == DC_SLOT_UNCHANGED;
        if (slot != true_slot(frame, number) && !is_harmless)
            return WRONG;
    }
    if (top->number != layout->base)
        return OTHER_BASE;
    return (int64_t)top->number2 == layout->size ? RIGHT : WRONG;
}

static void judge(uint32_t address, bool is_call)
{
    Dwarf_Frame *frame;
    struct dc_frame_layout layout;
    enum verdict verdict = UNDESCRIBED;
    if (dwarf_cfi_addrframe(frames, (address & ~1U) - is_call, &frame) == 0) {
        bool is_known = is_call ? dc_follows_call(&walk, address) &&
                                      dc_layout_during_call(&walk, address, &layout)
                                : dc_layout_at_instruction(&walk, address, &layout);
        verdict = is_known ? compare(frame, &layout, is_call) : UNKNOWN;
        free(frame);
    }
    if (verdict == WRONG || verdict == UNKNOWN)
        printf("%s at %x\n", verdict == WRONG ? "wrong" : "unknown", address & ~1U);
    totals[verdict]++;
}

/* Leaves out IT blocks, where defcheck gives up, and what may be padding that never runs. */
static bool can_be_interrupted(const struct dc_arm_instruction *instruction)
{
    return instruction->condition == DC_ARM_ALWAYS &&
           (instruction->action != DC_ARM_COMPUTES || instruction->written);
}

static void judge_range(struct dc_arm_decoder *decoder, uint32_t address, uint32_t end, bool calls)
{
    struct dc_arm_instruction instruction;
    for (; address < end && dc_arm_decode(decoder, &code, address, &instruction);
         address += instruction.size)
        if (calls && instruction.action == DC_ARM_CALLS)
            judge(address + instruction.size, true);
        else if (!calls && can_be_interrupted(&instruction))
            judge(address, false);
}

static struct dc_arm_decoder *new_decoder(void)
{
    return dc_arm_decoder_make(calloc(1, dc_arm_decoder_size));
}

int main(int count, char **arguments)
{
    if (count < 3)
        errx(2, "usage: compare-layouts calls|instructions ARMHF-FILE [DEBUG-FILE]");
    elf_version(EV_CURRENT);
    find_code(open_elf(arguments[2]));
    Elf *debug = open_elf(arguments[count - 1]);
    frames = dwarf_getcfi(dwarf_begin_elf(debug, DWARF_C_READ, NULL));
    if (!frames)
        errx(1, "no .debug_frame");
    walk.code = &code;
    walk.decoder = new_decoder();
    struct dc_arm_decoder *decoder = new_decoder();
    struct mark *marks;
    size_t mark_count = read_marks(debug, &marks);
    for (size_t i = 0; i < mark_count; i++)
        if (marks[i].kind != 'd')
            judge_range(decoder, marks[i].address | (marks[i].kind == 't'),
                        i + 1 < mark_count ? marks[i + 1].address : code.end,
                        strcmp(arguments[1], "calls") == 0);
    free(marks);
    printf("%lu right, %lu by another base, %lu unknown, %lu wrong, %lu without debug data\n",
           totals[RIGHT], totals[OTHER_BASE], totals[UNKNOWN], totals[WRONG], totals[UNDESCRIBED]);
    return 0;
}
