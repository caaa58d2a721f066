/* Goes through the sections of code. Constants share their segment. */
#include "stock-code.h"

#include "runtime/patch/elf-file.h"

#include <string.h>

#define LONGEST_REQUEST_SETUP 96

/* Valgrind's marker: four rotations of ip that add up to none, and orr r10, r10, r10. */
static const uint32_t arm_request[] = {0xe1a0c1ec, 0xe1a0c6ec, 0xe1a0ceec, 0xe1a0c9ec, 0xe18aa00a};
static const uint16_t thumb_request[] = {0xea4f, 0x0cfc, 0xea4f, 0x3c7c, 0xea4f,
                                         0x7c7c, 0xea4f, 0x4cfc, 0xea4a, 0x0a0a};

/* A movw of RUNNING_ON_VALGRIND's number, 0x1001, and the bits that name its register. */
#define THUMB_ASKS 0x0001f241
#define THUMB_REGISTER 0x0f000000U
#define ARM_ASKS 0xe3010001
#define ARM_REGISTER 0x0000f000U

static bool only_asks(const struct dc_planning *planning, size_t setup, size_t request,
                      bool is_thumb)
{
    for (size_t at = setup; at < request; at += 2)
        if (is_thumb ? (dc_word_at(planning, at) & ~THUMB_REGISTER) == THUMB_ASKS
                     : (dc_word_at(planning, at) & ~ARM_REGISTER) == ARM_ASKS)
            return true;
    return false;
}

static void plan_requests(const struct dc_section *section, const void *marker, bool is_thumb)
{
    struct dc_planning *planning = section->planning;
    const uint8_t *bytes = planning->code.bytes, *found;
    struct dc_recipe recipe = {
        .kind = DC_CLIENT_REQUEST, .length = sizeof arm_request, .operand = is_thumb};
    for (size_t from = section->start;
         (found = memmem(bytes + from, section->end - from, marker, recipe.length));
         from = found - bytes + recipe.length) {
        size_t request = found - bytes;
        size_t setup = request - dc_min(request - from, LONGEST_REQUEST_SETUP);
        if (request % (is_thumb ? 2 : 4) == 0 && dc_add_stock_site(planning, request, recipe))
            planning->tells_valgrind |= !only_asks(planning, setup, request, is_thumb);
    }
}

static void plan_section(const struct dc_section *section)
{
    enum {
        ENTRY_BITS = 0xaa
    };
    const uint8_t *targets = section->planning->plan->targets;
    for (size_t group = section->start / 8; group < dc_round_up(section->end, 8) / 8; group++)
        for (unsigned bits = targets[group] & ENTRY_BITS; bits; bits &= bits - 1) {
            size_t entry = group * 8 + __builtin_ctz(bits) - 1;
            if (entry >= section->start)
                dc_plan_frame(section, entry);
        }
    plan_requests(section, thumb_request, true);
    plan_requests(section, arm_request, false);
}

static void for_each_section_of_code(struct dc_planning *planning, const ElfW(Shdr) * sections,
                                     size_t count, void (*visit)(const struct dc_section *))
{
    for (const ElfW(Shdr) *section = sections; section < sections + count; section++) {
        size_t start = section->sh_addr - planning->segment->header->p_vaddr;
        if (section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_EXECINSTR &&
            start % 2 == 0 && dc_file_holds(planning->code.size, start, section->sh_size))
            visit(&(struct dc_section){planning, start, start + section->sh_size});
    }
}

const char *dc_find_stock_sites(struct dc_planning *planning)
{
    const ElfW(Shdr) * sections;
    size_t count =
        dc_file_sections(planning->segment->file, planning->segment->file_size, &sections);
    if (!count)
        return "it has no section headers";
    if (planning->segment->paints_frames) {
        for (size_t i = 0; i < count; i++)
            dc_note_listed_entries(planning, &sections[i]);
        for_each_section_of_code(planning, sections, count, dc_note_branches);
    }
    for_each_section_of_code(planning, sections, count, plan_section);
    return NULL;
}
