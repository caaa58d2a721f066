/* Draws the struct that holds a reported byte, where debug data knows one. Async-signal-safe. */
#ifndef DEFCHECK_ERRORS_STRUCT_MAP_H
#define DEFCHECK_ERRORS_STRUCT_MAP_H

#include "runtime/base/text.h"

/* Adds nothing if no live frame has such a variable, or a pointer to it. */
void dc_draw_struct_around(struct dc_text *text, uintptr_t address, size_t length);

#endif
