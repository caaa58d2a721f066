/* What the planner needs to know of stock code's instructions. */
#ifndef DEFCHECK_X86_64_PATCH_DECODING_H
#define DEFCHECK_X86_64_PATCH_DECODING_H

#include "runtime/patch/stock-planner.h"

#include <Zydis/Mnemonic.h>
#include <emmintrin.h>

#define DC_CALL_SIZE 5
#define DC_LONGEST_CALL 12 /* with the prefixes that make it fill its site */

enum {
    DC_NO_REGISTER = -1,
    DC_RSP = 4,
    DC_RBP = 5,
};

enum dc_action {
    DC_OTHER,
    DC_PLAIN, /* it works anywhere, and touches only its operands and the flags */
    DC_PADDING,
    DC_PUSH, /* of a register */
    DC_CALL, /* this and the rest may lead elsewhere */
    DC_BRANCH,
    DC_JUMP, /* this and the rest always do */
    DC_COMPUTED_JUMP,
    DC_DEAD_END,
};

struct dc_instruction {
    size_t offset, end;
    enum dc_action action;
    ZydisMnemonic mnemonic;
    int destination, source; /* whole registers, of mov, lea, add, sub and and */
    unsigned registers; /* a bit for each that a plain one may name, other than in an address */
    bool has_immediate;
    int64_t immediate;

    bool has_address, has_index;
    int base;
    int64_t displacement;
    unsigned width; /* at most this many bytes are accessed */

    unsigned relative_field; /* the offset of a 32-bit distance, or 0 */
    size_t target;           /* of that, or of a short branch */
};

/* As its unwind rules give it. */
struct dc_function {
    struct dc_planning *planning;
    size_t start, end;
};

void dc_decoding_start(void);

/* False at the function's end, and for what is no instruction. Notes a branch's target. */
bool dc_decode(const struct dc_function *function, size_t offset, struct dc_instruction *decoded);

static inline bool dc_is_move(const struct dc_instruction *instruction, int source, int destination)
{
    return instruction->mnemonic == ZYDIS_MNEMONIC_MOV && instruction->source == source &&
           instruction->destination == destination;
}

/* Whether it reads or writes memory at a fixed distance below that register. */
static inline bool dc_reaches_below(const struct dc_instruction *instruction, int base)
{
    return instruction->base == base && instruction->displacement < 0 &&
           instruction->mnemonic != ZYDIS_MNEMONIC_LEA;
}

/* Where an instruction starts, at the offset or shortly before, or else where the function does. */
size_t dc_instruction_before(const struct dc_function *function, size_t offset);

/* Three bytes, of which only the bits in `mask` count. */
struct dc_bytes {
    uint8_t value[3], mask[3];
};

#define DC_LANES 16

static inline unsigned dc_lanes_with(const uint8_t *bytes, uint8_t value, uint8_t mask)
{
    __m128i kept = _mm_loadu_si128((const void *)bytes) & _mm_set1_epi8((char)mask);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(kept, _mm_set1_epi8((char)value)));
}

/* The first offset from `start` on where they lie, or `end`. */
static inline __attribute__((always_inline)) size_t dc_find_bytes(const struct dc_code *code,
                                                                  size_t start, size_t end,
                                                                  struct dc_bytes wanted)
{
    for (size_t at = start; at < end; at += DC_LANES) {
        unsigned found = dc_lanes_with(code->bytes + at, wanted.value[0], wanted.mask[0]) &
                         dc_lanes_with(code->bytes + at + 1, wanted.value[1], wanted.mask[1]) &
                         dc_lanes_with(code->bytes + at + 2, wanted.value[2], wanted.mask[2]);
        if (found)
            return dc_min(at + __builtin_ctz(found), end);
    }
    return end;
}

/* So much code is searched at a time, for all that is wanted, while it is in the cache. */
#define DC_STRETCH 2048

/* Notes where anything in such a stretch that looks like a long branch or a call would lead. */
void dc_note_long_targets(struct dc_planning *planning, size_t start, size_t end);

/* Whether a direct branch may lead there. The function must have been decoded for the 130
 * bytes before. */
bool dc_may_be_target(const struct dc_function *function, size_t offset);

bool dc_may_have_computed_jumps(const struct dc_function *function);

/* By way of rsp. */
bool dc_may_use_red_zone(const struct dc_function *function);

/* A site of the instructions from `first` to `last`. Only `first` may be relative. */
bool dc_add_call_site(const struct dc_function *function, const struct dc_instruction *first,
                      const struct dc_instruction *last, struct dc_recipe recipe);

/* The kinds of site. */
void dc_plan_frame(const struct dc_function *function);
void dc_plan_allocas(const struct dc_function *function);

#endif
