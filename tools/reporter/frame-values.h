/* Works out DWARF's locations and bounds for one live frame of the program. */
#ifndef DEFCHECK_REPORTER_FRAME_VALUES_H
#define DEFCHECK_REPORTER_FRAME_VALUES_H

#include "runtime/errors/message.h"

#include <elfutils/libdw.h>

struct dc_frame_view {
    struct dc_frame_question question;
    struct dc_field top; /* the bytes just below the frame's end */
    Dwarf_Die function;
    Dwarf_Addr pc; /* as the debug data counts */
};

/* False unless a byte of the variable, of that size, lies at the question's address. */
bool dc_offset_in_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word size,
                           Dwarf_Word *offset);

bool dc_is_in_pieces(struct dc_frame_view *frame, Dwarf_Die *variable);

/* The value of a variable that is as wide as a pointer. */
bool dc_word_in_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word *word);

/* An attribute that is a constant, an expression or another variable's value. */
bool dc_number_in_frame(struct dc_frame_view *frame, Dwarf_Die *die, unsigned name,
                        Dwarf_Word *number);

#endif
