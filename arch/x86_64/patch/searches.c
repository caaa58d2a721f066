/*
 * Decoding all of a large library would take seconds. So its bytes are searched, 16 at a time, for
 * what might matter: a search may see an instruction that is not there, but misses none.
 */
#include "decoding.h"

#include <string.h>

#define LISTED_BLINDLY 3
#define SHORT_BRANCH_SIZE 2
#define SHORT_REACH 128
#define LEA 0x8d

/* Opcodes, each with a mask of the bits that count. */
#define CALL_OR_LONG_JUMP 0xe8, 0xfe
#define SECOND_OPCODE_FOLLOWS 0x0f, 0xff
#define LONG_CONDITIONAL_JUMP 0x80, 0xf0
#define SHORT_CONDITIONAL_JUMP 0x70, 0xf0
#define SHORT_JUMP 0xeb, 0xff
#define LOOP_OR_JRCXZ 0xe0, 0xfc

static unsigned long_branches_at(const uint8_t *bytes)
{
    return dc_lanes_with(bytes, CALL_OR_LONG_JUMP) |
           (dc_lanes_with(bytes - 1, SECOND_OPCODE_FOLLOWS) &
            dc_lanes_with(bytes, LONG_CONDITIONAL_JUMP));
}

/* Listing them first leaves few branches to mispredict, and lets the misses on `targets` overlap.
 */
void dc_note_long_targets(struct dc_planning *planning, size_t start, size_t end)
{
    const uint8_t *bytes = planning->code.bytes;
    uint16_t found[DC_STRETCH + 2 * DC_LANES + LISTED_BLINDLY];
    size_t count = 0;
    start += !start;
    for (size_t at = start; at < end; at += 2 * DC_LANES) {
        __builtin_prefetch(bytes + at + 2 * DC_STRETCH);
        uint64_t lanes = long_branches_at(bytes + at) | long_branches_at(bytes + at + DC_LANES)
                                                            << DC_LANES;
        do {
#pragma GCC unroll 3
            for (size_t i = 0; i < LISTED_BLINDLY; i++) {
                found[count] = at - start + __builtin_ctzll(lanes | UINT64_C(1) << 63);
                count += lanes != 0;
                lanes &= lanes - 1;
            }
        } while (lanes);
    }
    uint8_t *targets = planning->plan->targets;
    for (size_t i = 0, size = planning->code.size; i < count && start + found[i] < end; i++) {
        size_t field = start + found[i] + 1;
        int32_t distance;
        memcpy(&distance, bytes + field, sizeof distance);
        size_t target = dc_min(field + sizeof distance + distance, size);
        targets[target / 8] |= 1 << target % 8;
    }
}

/* The end of the last bytes that look like a short branch back to the offset, or 0. */
static size_t find_branch_back(const struct dc_function *function, size_t offset)
{
    const uint8_t *bytes = function->planning->code.bytes + offset;
    size_t reach = dc_min(SHORT_REACH, function->end - offset), end = 0;
    __m128i distances =
        _mm_setr_epi8(-2, -3, -4, -5, -6, -7, -8, -9, -10, -11, -12, -13, -14, -15, -16, -17);
    for (size_t at = 0; at < reach; at += DC_LANES) {
        unsigned found =
            _mm_movemask_epi8(
                _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(bytes + at + 1)), distances)) &
            (dc_lanes_with(bytes + at, SHORT_CONDITIONAL_JUMP) |
             dc_lanes_with(bytes + at, SHORT_JUMP) | dc_lanes_with(bytes + at, LOOP_OR_JRCXZ));
        if (found)
            end = offset + at + (31 - __builtin_clz(found)) + SHORT_BRANCH_SIZE;
        distances = _mm_sub_epi8(distances, _mm_set1_epi8(DC_LANES));
    }
    return dc_min(end, function->end);
}

bool dc_may_be_target(const struct dc_function *function, size_t offset)
{
    struct dc_instruction next = {.end = offset};
    for (size_t end = find_branch_back(function, offset); next.end < end;)
        if (!dc_decode(function, next.end, &next))
            return true;
    return dc_is_noted_target(function->planning, offset);
}

bool dc_may_have_computed_jumps(const struct dc_function *function)
{
    static const struct dc_bytes indirect_jump = {{0xff, 0x20, 0}, {0xff, 0x38, 0}};
    const struct dc_code *code = &function->planning->code;
    struct dc_instruction next = {.end = function->start};
    for (size_t at = function->start;
         (at = dc_find_bytes(code, at, function->end, indirect_jump)) < function->end;
         at = next.end) {
        /* One through the GOT is a tail call. */
        for (next.end = dc_max(next.end, dc_instruction_before(function, at)); next.end <= at;)
            if (!dc_decode(function, next.end, &next) ||
                (next.action == DC_COMPUTED_JUMP && !next.relative_field))
                return true;
    }
    return false;
}

bool dc_may_use_red_zone(const struct dc_function *function)
{
    static const struct dc_bytes just_below_rsp = {{0x44, 0x24, 0x80}, {0xc7, 0xff, 0x80}};
    const struct dc_code *code = &function->planning->code;
    for (size_t at = function->start + 1;
         (at = dc_find_bytes(code, at, function->end, just_below_rsp)) < function->end; at++)
        if (code->bytes[at - 1] != LEA)
            return true;
    return false;
}
