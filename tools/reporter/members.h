/* The parts of a variable, by its DWARF type. */
#ifndef DEFCHECK_REPORTER_MEMBERS_H
#define DEFCHECK_REPORTER_MEMBERS_H

#include "frame-values.h"

#include "runtime/base/text.h"

/* The smallest part that has a name. An array of bytes is one part. */
struct dc_part {
    struct dc_text *path; /* such as ".items[2].flags" */
    Dwarf_Word offset;    /* of the byte within the part */
    Dwarf_Word size;
    bool is_padding; /* then the path names the member before it */
};

/* Of a member within its struct. */
struct dc_extent {
    Dwarf_Word start, end;
    unsigned first_bit, bits; /* of a bit field, or 0 */
};

/* Without typedefs and qualifiers. */
bool dc_type_of(Dwarf_Die *die, Dwarf_Die *type);

/* False for what is no member, or has no fixed place. */
bool dc_extent_of(struct dc_frame_view *frame, Dwarf_Die *member, struct dc_extent *extent);

bool dc_size_of_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word *size);

/* Narrows `part` from the whole variable to where its byte lies. */
void dc_narrow_to_part(struct dc_frame_view *frame, Dwarf_Die *variable, struct dc_part *part);

#endif
