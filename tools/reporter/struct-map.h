/* Draws a struct's members and padding, with its unset bytes marked. */
#ifndef DEFCHECK_REPORTER_STRUCT_MAP_H
#define DEFCHECK_REPORTER_STRUCT_MAP_H

#include "frame-values.h"

/*
 * `holder` is a variable or a pointer's type, and the frame's question is about the byte at
 * `offset` in it. NULL unless that byte lies in a struct. The caller frees the result.
 */
char *dc_draw_struct(struct dc_frame_view *frame, Dwarf_Die *holder, Dwarf_Word offset,
                     const struct dc_unset_bits *unset);

#endif
