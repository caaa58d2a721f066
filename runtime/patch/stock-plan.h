/* Between the patcher and the planner: the sites that paint frames and make client requests. */
#ifndef DEFCHECK_PATCH_STOCK_PLAN_H
#define DEFCHECK_PATCH_STOCK_PLAN_H

#include "plan.h"

/* A smaller frame only aligns the stack. A larger one may be a jump to another stack. */
#define DC_SMALLEST_FRAME 16
#define DC_LARGEST_FRAME (1 << 20)

enum dc_recipe_kind {
    DC_NEW_FRAME,      /* the site lowers the stack pointer by `size` */
    DC_LOWERED_BY,     /* by the value of a register */
    DC_LOWERED_TO,     /* to the value of a register */
    DC_RECENT_FRAME,   /* the site is an instruction that soon follows such a change */
    DC_FIRST_CALL,     /* the same, and it calls `target` */
    DC_RED_ZONE_FRAME, /* the function keeps `size` bytes below the stack pointer */
    DC_CLIENT_REQUEST,
};

/* What a trampoline does. Sites with equal recipes share one. Has no padding. */
struct dc_recipe {
    uintptr_t target; /* the address that the site's instructions name by their own, or 0 */
    uint32_t size;    /* of the frame */
    uint16_t spared;  /* a bit for each word of the frame that is in use, lowest first */
    uint8_t kind;
    uint8_t length;         /* of the site */
    uint8_t before;         /* bytes of the site before the instruction that makes the frame */
    uint8_t pushed;         /* bytes that those put on the stack */
    uint8_t operand;        /* the register's number; on ARM, whether the site is in Thumb state */
    uint8_t relative_field; /* the offset in the site of the distance to `target`, or 0 */
    uint8_t original[DC_LONGEST_SITE];
};

struct dc_stock_site {
    uint32_t offset; /* in the segment */
    uint32_t recipe;
};

/* One executable segment of a module, which need not be relocated yet. */
struct dc_segment {
    const uint8_t *file;
    size_t file_size;
    const ElfW(Phdr) * header;
    uintptr_t bias;
    bool paints_frames;
    bool is_debugged; /* so a breakpoint may come to any instruction */
};

/* The patcher provides the three arrays, zeroed. */
struct dc_stock_plan {
    struct dc_stock_site *sites; /* in address order */
    struct dc_recipe *recipes;
    uint8_t *targets; /* a bit for each byte of the segment, for the planner's own use */
    size_t room;      /* in each of the first two */
    size_t site_count, recipe_count;
};

/* Returns NULL, or why the module is left alone. */
typedef const char *dc_stock_planner(const struct dc_segment *segment, struct dc_stock_plan *plan);
DC_EXPORT dc_stock_planner defcheck_plan_stock_code;

#endif
