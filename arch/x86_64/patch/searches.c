/*
 * Decoding all of a large library would take seconds. So its bytes are searched, 16 at a time, for
 * what might matter: a search may see an instruction that is not there, but misses none.
 */
#include "decoding.h"

#include <emmintrin.h>
#include <string.h>

#define LANES 16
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

static unsigned lanes_with(const uint8_t *bytes, uint8_t value, uint8_t mask)
{
    __m128i kept = _mm_loadu_si128((const void *)bytes) & _mm_set1_epi8((char)mask);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(kept, _mm_set1_epi8((char)value)));
}

size_t dc_find_bytes(const struct dc_code *code, size_t start, size_t end, struct dc_bytes wanted)
{
    for (size_t at = start; at < end; at += LANES) {
        unsigned found = lanes_with(code->bytes + at, wanted.value[0], wanted.mask[0]) &
                         lanes_with(code->bytes + at + 1, wanted.value[1], wanted.mask[1]) &
                         lanes_with(code->bytes + at + 2, wanted.value[2], wanted.mask[2]);
        if (found)
            return dc_min(at + __builtin_ctz(found), end);
    }
    return end;
}

void dc_note_long_targets(struct dc_planning *planning)
{
    const uint8_t *bytes = planning->code.bytes;
    for (size_t at = 1; at < planning->code.size; at += LANES) {
        unsigned calls_and_jumps = lanes_with(bytes + at, CALL_OR_LONG_JUMP);
        unsigned conditions = lanes_with(bytes + at - 1, SECOND_OPCODE_FOLLOWS) &
                              lanes_with(bytes + at, LONG_CONDITIONAL_JUMP);
        for (unsigned found = calls_and_jumps | conditions; found; found &= found - 1) {
            size_t field = at + __builtin_ctz(found) + 1;
            int32_t distance;
            memcpy(&distance, bytes + field, sizeof distance);
            dc_note_target(planning, field + sizeof distance + distance);
        }
    }
}

/* The end of the last bytes that look like a short branch back to the offset, or 0. */
static size_t find_branch_back(const struct dc_function *function, size_t offset)
{
    const uint8_t *bytes = function->planning->code.bytes + offset;
    size_t reach = dc_min(SHORT_REACH, function->end - offset), end = 0;
    __m128i distances =
        _mm_setr_epi8(-2, -3, -4, -5, -6, -7, -8, -9, -10, -11, -12, -13, -14, -15, -16, -17);
    for (size_t at = 0; at < reach; at += LANES) {
        unsigned found =
            _mm_movemask_epi8(
                _mm_cmpeq_epi8(_mm_loadu_si128((const void *)(bytes + at + 1)), distances)) &
            (lanes_with(bytes + at, SHORT_CONDITIONAL_JUMP) | lanes_with(bytes + at, SHORT_JUMP) |
             lanes_with(bytes + at, LOOP_OR_JRCXZ));
        if (found)
            end = offset + at + (31 - __builtin_clz(found)) + SHORT_BRANCH_SIZE;
        distances = _mm_sub_epi8(distances, _mm_set1_epi8(LANES));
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
