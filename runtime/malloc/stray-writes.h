/* Finds writes outside live blocks by what they have changed, and reports each once. */
#ifndef DEFCHECK_MALLOC_STRAY_WRITES_H
#define DEFCHECK_MALLOC_STRAY_WRITES_H

#include "runtime/blocks/block.h"

enum dc_occasion {
    DC_AT_FREE,
    DC_AT_REALLOC,
    DC_AT_NEIGHBOUR, /* another block was checked */
    DC_AT_REUSE,
    DC_AT_EXIT,
};

/* From the first changed byte to just past the last; both are 0 if there is none. */
struct dc_changed_bytes {
    uintptr_t start, end;
};

/* Takes addresses in rising order. */
static inline void dc_note_changed_byte(struct dc_changed_bytes *changed, uintptr_t address)
{
    *changed = (struct dc_changed_bytes){changed->start ? changed->start : address, address + 1};
}

/* For a live block that the call with `stack` frees or resizes. */
void dc_check_guards(const struct dc_block *block, dc_stack_id stack, enum dc_occasion occasion);

/* At exit. Other threads may be running. */
void dc_check_all_guards(void);

void dc_report_write_to_freed(const struct dc_block *block, struct dc_changed_bytes changed,
                              enum dc_occasion occasion);

/* For a span that was held back. True if it is known to be as it was left. */
bool dc_check_freed_large_block(struct dc_span *span, enum dc_occasion occasion);

#endif
