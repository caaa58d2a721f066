#include "variables.h"

#include "members.h"
#include "symbols.h"

#include <dwarf.h>

static const char *name_of(Dwarf_Die *die)
{
    const char *name = dwarf_diename(die);
    return name ? name : "";
}

#define SET_TEXT(array, string) snprintf(array, sizeof(array), "%s", string)

static bool describe_variable(struct dc_frame_view *frame, Dwarf_Die *variable,
                              struct dc_frame_answer *answer)
{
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
    return true;
}

/* Variables whose lives do not overlap may share their bytes, so the innermost one is the live one.
 */
static bool search_scope(struct dc_frame_view *frame, Dwarf_Die *scope, Dwarf_Die *function,
                         struct dc_frame_answer *answer)
{
    Dwarf_Die child;
    for (int missing = dwarf_child(scope, &child); !missing;
         missing = dwarf_siblingof(&child, &child)) {
        bool is_call = dwarf_tag(&child) == DW_TAG_inlined_subroutine;
        if ((is_call || dwarf_tag(&child) == DW_TAG_lexical_block) &&
            dwarf_haspc(&child, frame->pc) > 0 &&
            search_scope(frame, &child, is_call ? &child : function, answer))
            return true;
    }
    for (int missing = dwarf_child(scope, &child); !missing;
         missing = dwarf_siblingof(&child, &child))
        if ((dwarf_tag(&child) == DW_TAG_variable ||
             dwarf_tag(&child) == DW_TAG_formal_parameter) &&
            describe_variable(frame, &child, answer)) {
            SET_TEXT(answer->function, name_of(function));
            return true;
        }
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
            !search_scope(&frame, &frame.function, &frame.function, &answer))
            describe_frame(module.string, offset, &answer);
    }
    dc_message_add_bytes(reply, DC_REPLY_VARIABLE, &answer, sizeof answer);
}
