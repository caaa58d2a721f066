/* What the loaded code says about frames. Each answer is worked out once. Async-signal-safe. */
#ifndef DEFCHECK_STACK_KNOWN_CODE_H
#define DEFCHECK_STACK_KNOWN_CODE_H

#include "layout.h"

/* These are the functions of layout.h. */
enum dc_code_question {
    DC_FOLLOWS_CALL,
    DC_LAYOUT_DURING_CALL,
    DC_LAYOUT_AT_INSTRUCTION,
};

bool dc_ask_code(enum dc_code_question question, uintptr_t address, struct dc_frame_layout *layout);
bool dc_was_asked(enum dc_code_question question, uintptr_t address);

#endif
