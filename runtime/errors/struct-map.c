#include "struct-map.h"

#include "session.h"
#include "stack-spots.h"

#include "runtime/shadow/pattern-scan.h"
#include "runtime/shadow/ranges.h"
#include "runtime/shadow/witness.h"

#include <string.h>

#define MAX_FRAMES 16

/* Stock code leaves no marks, so its unset bytes are known by their value. */
static void add_pattern_runs(struct dc_unset_bits *unset, uintptr_t start, uintptr_t end)
{
    for (uintptr_t address = start; address < end;) {
        struct dc_pattern_run run = dc_pattern_run_around(address, address, end);
        if (run.length >= DC_PADDING_RUN)
            memset(&unset->masks[address - unset->start], UINT8_MAX, run.length);
        address += dc_max(run.length, 1);
    }
}

static void survey(struct dc_unset_bits *unset, uintptr_t address, size_t length)
{
    uintptr_t start = address, end = address, reach = sizeof unset->masks / 2;
    while (address - start < reach && dc_is_addressable(start - 1, 1))
        start--;
    while (end - address < reach && dc_is_addressable(end, 1))
        end++;
    *unset = (struct dc_unset_bits){start, end - start, dc_min(length, end - address), {0}};
    for (uintptr_t byte = start; byte < end; byte++) {
        uint8_t mask = dc_unchanged_marked_bits(byte);
        unset->masks[byte - start] = !mask && byte - address < length ? UINT8_MAX : mask;
    }
    add_pattern_runs(unset, start, end);
}

/* A variable's own type is better than a pointer's, which may have been cast. */
void dc_draw_struct_around(struct dc_text *text, uintptr_t address, size_t length)
{
    static struct dc_unset_bits unset;
    struct dc_program_frame frames[MAX_FRAMES];
    size_t count = dc_list_program_frames(frames, MAX_FRAMES);
    uint64_t signal_mask = dc_session_enter();
    survey(&unset, address, length);
    for (size_t i = 0; i < count; i++) {
        struct dc_field reply = dc_ask_about_frame(DC_REQUEST_MAP, &frames[i], address, &unset);
        bool is_variables = reply.tag == DC_REPLY_VARIABLES_MAP;
        if (is_variables || (reply.tag == DC_REPLY_POINTERS_MAP && !text->length)) {
            *text = dc_text_in(text->data, text->capacity);
            dc_text_add(text, reply.string);
        }
        if (is_variables)
            break;
    }
    dc_session_leave(signal_mask);
}
