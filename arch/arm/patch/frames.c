/*
 * Follows a prologue to its `sub sp, #N`. Only the encodings that prologues are made of are known
 * here, and any other ends the search: text may be data, so the less that passes, the better. A
 * branch has 4 bytes, so the site of a 2-byte sub takes a neighbour too.
 */
#include "stock-code.h"

#include "encodings.h"

#define LONGEST_PROLOGUE 32 /* instructions */
#define VPUSH 0xed2d0b00
#define LARGEST_FRAME (UINT16_MAX * 4)

enum role {
    UNKNOWN,
    STAYS,      /* it does not end the prologue, but depends on its address */
    BRANCHES,   /* forwards or back, on a condition */
    CONDITIONS, /* it: the next few instructions must stay */
    MOVES,
    LOADS_LITERAL,
    PUSHES,
    LOWERS,
};

struct instruction {
    size_t offset, length;
    enum role role;
    uint32_t value; /* the bytes pushed or taken, or the instructions that have a condition */
};

/* The first row that matches counts. A wide instruction's first halfword is its upper one. */
struct encoding {
    uint32_t mask, bits;
    enum role role;
};

static const struct encoding narrow_thumb[] = {
    {0xfe00, 0xb400, PUSHES},        /* push */
    {0xff80, 0xb080, LOWERS},        /* sub sp, #N */
    {0xf800, 0x4800, LOADS_LITERAL}, /* ldr from pc */
    {0xfd85, 0x4485, UNKNOWN},       /* add or mov to sp or pc */
    {0xfd78, 0x4478, STAYS},         /* add or mov from pc */
    {0xfd00, 0x4400, MOVES},         /* add or mov */
    {0xff00, 0x4500, STAYS},         /* cmp of high registers */
    {0xff00, 0x4700, UNKNOWN},       /* bx and blx */
    {0x8000, 0x0000, MOVES},         /* arithmetic, ldr and str */
    {0xe000, 0x8000, MOVES},         /* ldrh, strh, and ldr and str by sp */
    {0xf800, 0xa800, MOVES},         /* add to sp's value */
    {0xff00, 0xb200, MOVES},         /* extensions */
    {0xf500, 0xb100, BRANCHES},      /* cbz and cbnz */
    {0xff0f, 0xbf00, UNKNOWN},       /* hints */
    {0xff00, 0xbf00, CONDITIONS},    /* it */
    {0xfe00, 0xde00, UNKNOWN},       /* udf and svc */
    {0xf000, 0xd000, BRANCHES},      /* b with a condition */
    {0},
};

static const struct encoding wide_thumb[] = {
    {0xffffa000, 0xe92d0000, PUSHES},        /* push.w */
    {0xffbf0f00, 0xed2d0b00, PUSHES},        /* vpush */
    {0xfbff8f00, 0xf1ad0d00, LOWERS},        /* sub.w sp, sp, #N */
    {0xfbff8f00, 0xf2ad0d00, LOWERS},        /* subw sp, sp, #N */
    {0xf8008f00, 0xf0000d00, UNKNOWN},       /* other arithmetic to sp */
    {0xfa008000, 0xf0000000, MOVES},         /* arithmetic with a constant */
    {0xfb708000, 0xf2400000, MOVES},         /* movw and movt */
    {0xf8008000, 0xf0000000, STAYS},         /* other constants */
    {0xf800d000, 0xf0008000, STAYS},         /* b.w with a condition */
    {0xfe000f00, 0xea000d00, UNKNOWN},       /* arithmetic of registers, to sp */
    {0xfe008000, 0xea000000, MOVES},         /* and to any other */
    {0xfe00d000, 0xf800d000, UNKNOWN},       /* ldr.w to sp or pc */
    {0xfe0f0000, 0xf80d0000, UNKNOWN},       /* ldr.w or str.w by sp, which may change it */
    {0xffff0000, 0xf8df0000, LOADS_LITERAL}, /* ldr.w from pc */
    {0xfe0f0000, 0xf80f0000, STAYS},         /* other loads from pc */
    {0xfe000000, 0xf8000000, MOVES},         /* other ldr.w and str.w */
    {0xff6f0000, 0xe94f0000, STAYS},         /* ldrd from pc */
    {0xff600000, 0xe9400000, MOVES},         /* other ldrd and strd that leave their base */
    {0xff200e00, 0xed000a00, STAYS},         /* vldr and vstr */
    {0xfe000000, 0xfa000000, STAYS},         /* shifts, products and clz */
    {0},
};

static const struct encoding arm[] = {
    {0xffff8000, 0xe92d0000, PUSHES},  /* push */
    {0xffff0fff, 0xe52d0004, PUSHES},  /* push of one register */
    {0xffbf0f00, 0xed2d0b00, PUSHES},  /* vpush */
    {0xfffff000, 0xe24dd000, LOWERS},  /* sub sp, sp, #N */
    {0xf800d000, 0xe000d000, UNKNOWN}, /* anything else to sp or pc */
    {0xf8000000, 0xe0000000, STAYS},   /* arithmetic, ldr and str */
    {0},
};

static enum role role_of(const struct encoding *row, uint32_t bits)
{
    while ((bits & row->mask) != row->bits)
        row++;
    return row->role;
}

static uint32_t rotate_right(uint32_t value, unsigned count)
{
    return value >> count | value << (32 - count) % 32;
}

static uint32_t wide_lowering(uint32_t bits)
{
    enum {
        IS_PLAIN_NUMBER = 1 << 25
    };
    uint32_t field = (bits >> 26 & 1) << 11 | (bits >> 12 & 7) << 8 | (bits & 0xff);
    if (bits & IS_PLAIN_NUMBER || field < 0x100)
        return field;
    return field < 0x400 ? 0 : rotate_right(0x80 | (field & 0x7f), field >> 7);
}

static uint32_t wide_push(uint32_t bits)
{
    bool is_vpush = bits >> 24 == VPUSH >> 24;
    return 4 * (is_vpush ? bits & 0xff : (uint32_t)__builtin_popcount(bits & 0xffff));
}

static struct instruction decode_thumb(const struct dc_section *section, size_t offset)
{
    const struct dc_planning *planning = section->planning;
    uint32_t bits = dc_half_at(planning, offset);
    bool is_wide = bits >= DC_THUMB_FIRST_WIDE;
    if (is_wide)
        bits = bits << 16 | dc_half_at(planning, offset + 2);
    struct instruction decoded = {offset, is_wide ? 4 : 2,
                                  role_of(is_wide ? wide_thumb : narrow_thumb, bits), 0};
    size_t literal = dc_literal_offset(offset, is_wide ? bits & 0xfff : (bits & 0xff) * 4);
    if (decoded.role == PUSHES)
        decoded.value = is_wide ? wide_push(bits) : 4 * (uint32_t)__builtin_popcount(bits & 0x1ff);
    else if (decoded.role == LOWERS)
        decoded.value = is_wide ? wide_lowering(bits) : 4 * (bits & 0x7f);
    else if (decoded.role == CONDITIONS)
        decoded.value = 4 - __builtin_ctz(bits);
    else if (decoded.role == LOADS_LITERAL && (literal % 4 || literal + 4 > section->end))
        decoded.role = UNKNOWN;
    return decoded;
}

static struct instruction decode_arm(const struct dc_section *section, size_t offset)
{
    uint32_t bits = dc_word_at(section->planning, offset);
    return (struct instruction){offset, 4, offset % 4 ? UNKNOWN : role_of(arm, bits),
                                rotate_right(bits & 0xff, 2 * (bits >> 8 & 0xf))};
}

static bool can_move(struct instruction instruction)
{
    return instruction.role == MOVES || instruction.role == LOADS_LITERAL;
}

static bool add_site(const struct dc_section *section, struct instruction first,
                     struct instruction last, bool is_thumb)
{
    struct dc_planning *planning = section->planning;
    struct instruction sub = first.role == LOWERS ? first : last;
    struct instruction neighbour = first.role == LOWERS ? last : first;
    if (last.offset != first.offset &&
        (planning->segment->is_debugged || dc_is_noted_target(planning, last.offset)))
        return false;
    return last.offset + last.length <= section->end &&
           dc_add_stock_site(planning, first.offset,
                             (struct dc_recipe){
                                 .kind = DC_NEW_FRAME,
                                 .target = planning->code.address + first.offset,
                                 .size = sub.value,
                                 .length = last.offset + last.length - first.offset,
                                 .before = sub.offset - first.offset,
                                 .pushed = neighbour.role == PUSHES ? neighbour.value : 0,
                                 .operand = is_thumb,
                             });
}

static void plan_lowering(const struct dc_section *section, struct instruction previous,
                          struct instruction sub, bool is_thumb)
{
    if (sub.value < DC_SMALLEST_FRAME || sub.value > LARGEST_FRAME || sub.value % 4)
        return;
    if (sub.length == 4) {
        add_site(section, sub, sub, is_thumb);
        return;
    }
    struct instruction next = decode_thumb(section, sub.offset + sub.length);
    bool may_take_previous = can_move(previous) || previous.role == PUSHES;
    if (!(may_take_previous && add_site(section, previous, sub, true)) && can_move(next))
        add_site(section, sub, next, true);
}

/* False unless a push and then a sub were found. A large frame may take two subs. */
static bool plan_prologue(const struct dc_section *section, size_t at, bool is_thumb)
{
    struct instruction previous = {.role = UNKNOWN};
    bool has_pushed = false, has_frame = false;
    size_t conditional = 0, other_way = 0;
    for (int i = 0; i < LONGEST_PROLOGUE && at < section->end; i++) {
        struct instruction current = (is_thumb ? decode_thumb : decode_arm)(section, at);
        at += current.length;
        if (current.role == UNKNOWN) {
            /* The way that needs no frame may come first. */
            if (has_pushed || other_way < at)
                break;
            at = other_way;
            conditional = 0;
        } else if (conditional) {
            conditional--;
            current.role = STAYS;
        } else if (current.role == CONDITIONS) {
            conditional = current.value;
        } else if (current.role == BRANCHES) {
            other_way = dc_narrow_target(section->planning, current.offset);
        } else if (current.role == LOWERS && has_pushed) {
            plan_lowering(section, previous, current, is_thumb);
            has_frame = true;
            if (current.length == 2)
                break;
        }
        has_pushed |= current.role == PUSHES;
        previous = current;
    }
    return has_frame;
}

void dc_plan_frame(const struct dc_section *section, size_t entry)
{
    if (!plan_prologue(section, entry, false))
        plan_prologue(section, entry, true);
}
