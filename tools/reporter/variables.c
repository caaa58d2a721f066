#include "variables.h"

#include "members.h"
#include "struct-map.h"
#include "symbols.h"

#include <dwarf.h>

static const char *name_of(Dwarf_Die *die)
{
    const char *name = dwarf_diename(die);
    return name ? name : "";
}

#define SET_TEXT(array, string) snprintf(array, sizeof(array), "%s", string)

/* True ends the search. */
typedef bool variable_visitor(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Die *function,
                              void *context);

static bool describe_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Die *function,
                              void *context)
{
    struct dc_frame_answer *answer = context;
    Dwarf_Word size, offset;
    if (!*name_of(variable) || !dc_size_of_variable(frame, variable, &size) ||
        !dc_offset_in_variable(frame, variable, size, &offset))
        return false;
    struct dc_text path = DC_TEXT(answer->part);
    struct dc_part part = {&path, offset, size, false};
    dc_narrow_to_part(frame, variable, &part);
    answer->offset = offset;
    answer->size = size;
    answer->part_offset = part.offset;
    answer->part_size = part.size;
    answer->is_padding = part.is_padding;

    const char *file = dc_declaring_file(variable);
    int line = 0;
    dwarf_decl_line(variable, &line);
    answer->line = (uint32_t)line;
    SET_TEXT(answer->file, file ? lbasename(file) : "");
    SET_TEXT(answer->variable, name_of(variable));
    SET_TEXT(answer->function, name_of(function));
    return true;
}

/* Variables whose lives do not overlap may share their bytes, so the innermost one is the live one.
 */
static bool search_scope(struct dc_frame_view *frame, Dwarf_Die *scope, Dwarf_Die *function,
                         variable_visitor *visit, void *context)
{
    Dwarf_Die child;
    for (int missing = dwarf_child(scope, &child); !missing;
         missing = dwarf_siblingof(&child, &child)) {
        bool is_call = dwarf_tag(&child) == DW_TAG_inlined_subroutine;
        if ((is_call || dwarf_tag(&child) == DW_TAG_lexical_block) &&
            dwarf_haspc(&child, frame->pc) > 0 &&
            search_scope(frame, &child, is_call ? &child : function, visit, context))
            return true;
    }
    for (int missing = dwarf_child(scope, &child); !missing;
         missing = dwarf_siblingof(&child, &child))
        if ((dwarf_tag(&child) == DW_TAG_variable ||
             dwarf_tag(&child) == DW_TAG_formal_parameter) &&
            visit(frame, &child, function, context))
            return true;
    return false;
}

static void describe_frame(const char *module, uint64_t offset, struct dc_frame_answer *answer)
{
    const struct dc_locations *locations = dc_symbolise(module, offset);
    const char *function = locations->items[locations->count - 1].function;
    SET_TEXT(answer->function, function ? function : "");
    SET_TEXT(answer->file, lbasename(module));
}

void dc_variables_answer(const struct dc_field *subject, struct dc_message *request,
                         struct dc_message *reply)
{
    struct dc_frame_view frame = {0};
    struct dc_frame_answer answer = {0};
    struct dc_field module;
    if (subject->size == sizeof frame.question && dc_message_next(request, &module)) {
        dc_message_next(request, &frame.top);
        memcpy(&frame.question, subject->bytes, sizeof frame.question);
        uint64_t offset = frame.question.code_offset;
        answer.has_debug_data = dc_function_at(module.string, offset, &frame.function, &frame.pc);
        if (!answer.has_debug_data ||
            !search_scope(&frame, &frame.function, &frame.function, describe_variable, &answer))
            describe_frame(module.string, offset, &answer);
    }
    dc_message_add_bytes(reply, DC_REPLY_VARIABLE, &answer, sizeof answer);
}

struct drawing {
    struct dc_unset_bits unset;
    enum dc_field_tag source;
    char *lines;
};

static char *draw_target(struct dc_frame_view *frame, Dwarf_Die *variable,
                         const struct dc_unset_bits *unset)
{
    Dwarf_Die pointer;
    Dwarf_Word start, size;
    bool points_there = dc_type_of(variable, &pointer) &&
                        (dwarf_tag(&pointer) == DW_TAG_pointer_type ||
                         dwarf_tag(&pointer) == DW_TAG_reference_type) &&
                        dc_word_in_variable(frame, variable, &start) &&
                        dc_size_of_variable(frame, &pointer, &size) &&
                        frame->question.address - start < size;
    return points_there ? dc_draw_struct(frame, &pointer, frame->question.address - start, unset)
                        : NULL;
}

static bool draw_variable(struct dc_frame_view *frame, Dwarf_Die *variable, Dwarf_Die *function,
                          void *context)
{
    (void)function;
    struct drawing *drawing = context;
    Dwarf_Word size, offset;
    /* A variable that is kept in pieces does not lie in memory as its type says. */
    char *own = dc_size_of_variable(frame, variable, &size) &&
                        dc_offset_in_variable(frame, variable, size, &offset) &&
                        !dc_is_in_pieces(frame, variable)
                    ? dc_draw_struct(frame, variable, offset, &drawing->unset)
                    : NULL;
    if (own) {
        free(drawing->lines);
        drawing->source = DC_REPLY_VARIABLES_MAP;
        drawing->lines = own;
    } else if (!drawing->lines) {
        drawing->lines = draw_target(frame, variable, &drawing->unset);
    }
    return own;
}

void dc_variables_draw(const struct dc_field *subject, struct dc_message *request,
                       struct dc_message *reply)
{
    struct dc_frame_view frame = {0};
    struct drawing drawing = {.source = DC_REPLY_POINTERS_MAP};
    struct dc_field module, unset;
    if (subject->size == sizeof frame.question && dc_message_next(request, &module) &&
        dc_message_next(request, &unset) && unset.size == sizeof drawing.unset) {
        dc_message_next(request, &frame.top);
        memcpy(&frame.question, subject->bytes, sizeof frame.question);
        memcpy(&drawing.unset, unset.bytes, sizeof drawing.unset);
        if (dc_function_at(module.string, frame.question.code_offset, &frame.function, &frame.pc))
            search_scope(&frame, &frame.function, &frame.function, draw_variable, &drawing);
    }
    if (drawing.lines)
        dc_message_add_string(reply, drawing.source, drawing.lines);
    else
        dc_message_add_number(reply, DC_REPLY_DONE, 0);
    free(drawing.lines);
}
