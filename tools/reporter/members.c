#include "members.h"

#include <dwarf.h>
#include <limits.h>

/* Damaged debug data may have a type that contains itself. */
#define MAX_NESTING 64

bool dc_type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) &&
           dwarf_peel_type(type, type) == 0;
}

static bool length_of(struct dc_frame_view *frame, Dwarf_Die *dimension, Dwarf_Word *length)
{
    if (dc_number_in_frame(frame, dimension, DW_AT_count, length))
        return true;
    return dc_number_in_frame(frame, dimension, DW_AT_upper_bound, length) && ++*length;
}

bool dc_size_of_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Word *size)
{
    Dwarf_Die type = *variable, dimension;
    Dwarf_Word elements = 1, length;
    for (int nesting = 0; nesting < MAX_NESTING && dc_type_of(&type, &type); nesting++) {
        if (dwarf_aggregate_size(&type, size) == 0)
            return !__builtin_mul_overflow(*size, elements, size);
        /* Only a variable-length array needs the frame. */
        int missing = dwarf_tag(&type) != DW_TAG_array_type || dwarf_child(&type, &dimension);
        if (missing)
            return false;
        for (; !missing; missing = dwarf_siblingof(&dimension, &dimension))
            if (!length_of(frame, &dimension, &length) ||
                __builtin_mul_overflow(elements, length, &elements))
                return false;
    }
    return false;
}

/* False if the array is as far as it goes. */
static bool enter_element(struct dc_frame_view *frame, Dwarf_Die *array, struct dc_part *part)
{
    Dwarf_Die dimension;
    Dwarf_Word length;
    for (int missing = dwarf_child(array, &dimension); !missing;
         missing = dwarf_siblingof(&dimension, &dimension)) {
        if (!length_of(frame, &dimension, &length) || !length || part->size / length <= 1)
            return false;
        part->size /= length;
        dc_text_format(part->path, "[%llu]", (unsigned long long)(part->offset / part->size));
        part->offset %= part->size;
    }
    return true;
}

bool dc_extent_of(struct dc_frame_view *frame, Dwarf_Die *member, struct dc_extent *extent)
{
    Dwarf_Attribute attribute;
    Dwarf_Word start = 0, size, bit = 0;
    if ((dwarf_tag(member) != DW_TAG_member && dwarf_tag(member) != DW_TAG_inheritance) ||
        dwarf_hasattr(member, DW_AT_declaration) || !dc_size_of_variable(frame, member, &size))
        return false;
    /* A virtual base has an expression here. */
    if (dwarf_attr(member, DW_AT_data_member_location, &attribute) &&
        dwarf_formudata(&attribute, &start) != 0)
        return false;
    *extent = (struct dc_extent){.start = start, .end = start + size};
    int bits = dwarf_bitsize(member);
    if (bits <= 0)
        return true;
    /* The older form counts from the highest bit of a unit as wide as the type. */
    if (!dc_number_in_frame(frame, member, DW_AT_data_bit_offset, &bit))
        bit = extent->end * CHAR_BIT - dwarf_bitoffset(member) - bits;
    *extent = (struct dc_extent){bit / CHAR_BIT, (bit + bits + CHAR_BIT - 1) / CHAR_BIT,
                                 bit % CHAR_BIT, (unsigned)bits};
    return true;
}

static void add_name(struct dc_part *part, Dwarf_Die *member)
{
    if (dwarf_tag(member) == DW_TAG_member && dwarf_diename(member))
        dc_text_format(part->path, ".%s", dwarf_diename(member));
}

/*
 * Of a union's members that hold the byte, takes the first. A base class comes last, since
 * members may lie in its padding. False if the byte is padding.
 */
static bool enter_member(struct dc_frame_view *frame, Dwarf_Die *structure, struct dc_part *part,
                         Dwarf_Die *found)
{
    Dwarf_Die member, before = {0};
    struct dc_extent extent, holder = {0}, gap = {.end = part->size};
    for (int missing = dwarf_child(structure, &member); !missing;
         missing = dwarf_siblingof(&member, &member)) {
        if (!dc_extent_of(frame, &member, &extent))
            continue;
        if (extent.start > part->offset) {
            gap.end = extent.start < gap.end ? extent.start : gap.end;
        } else if (extent.end <= part->offset && extent.end > gap.start) {
            gap.start = extent.end;
            before = member;
        } else if (extent.end > part->offset &&
                   (!holder.end || dwarf_tag(found) == DW_TAG_inheritance)) {
            holder = extent;
            *found = member;
        }
    }
    part->is_padding = !holder.end && gap.start && dwarf_diename(&before);
    if (holder.end || part->is_padding) {
        extent = holder.end ? holder : gap;
        add_name(part, holder.end ? found : &before);
        part->offset -= extent.start;
        part->size = extent.end - extent.start;
    }
    return holder.end;
}

void dc_narrow_to_part(struct dc_frame_view *frame, Dwarf_Die *variable, struct dc_part *part)
{
    Dwarf_Die whole = *variable, type;
    for (int nesting = 0; nesting < MAX_NESTING && dc_type_of(&whole, &type); nesting++) {
        int tag = dwarf_tag(&type);
        bool has_members =
            tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
        if (tag == DW_TAG_array_type && enter_element(frame, &type, part))
            whole = type;
        else if (!has_members || !enter_member(frame, &type, part, &whole))
            return;
    }
}
