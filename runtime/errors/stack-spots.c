#include "stack-spots.h"

#include "reporter-link.h"
#include "session.h"

#include "runtime/modules/modules.h"
#include "runtime/shadow/addressable.h"
#include "runtime/stack/own-stacks.h"

#include <string.h>

/* Wrong unwind rules may lead in a circle. */
#define MAX_DEPTH 100000

/* The addresses of variable-length arrays are kept near a frame's end. */
#define TOP_SIZE 4096

/* A frame's end is known only once its caller is reached. */
struct pairing {
    bool (*visit)(const struct dc_program_frame *frame, void *context);
    void *context;
    struct dc_program_frame inner;
    size_t depth;
};

static bool pair_with_inner(const struct dc_live_frame *live, void *context)
{
    struct pairing *pairing = context;
    struct dc_program_frame *inner = &pairing->inner;
    inner->end = live->stack_pointer;
    /* What lies below an interrupted frame is the kernel's or ours, and may be on another stack. */
    bool is_programs = pairing->depth && !live->is_interrupted &&
                       !dc_is_runtime_code(inner->live.pc) &&
                       inner->end >= inner->live.stack_pointer;
    if (is_programs && !pairing->visit(inner, pairing->context))
        return false;
    inner->live = *live;
    return ++pairing->depth < MAX_DEPTH;
}

struct list {
    struct dc_program_frame *items;
    size_t room, count;
};

static bool add_to_list(const struct dc_program_frame *frame, void *context)
{
    struct list *list = context;
    list->items[list->count++] = *frame;
    return list->count < list->room;
}

size_t dc_list_program_frames(struct dc_program_frame *frames, size_t room)
{
    struct list list = {frames, room, 0};
    dc_walk_stack(pair_with_inner, &(struct pairing){.visit = add_to_list, .context = &list});
    return list.count;
}

static struct dc_frame_question question_about(const struct dc_program_frame *frame,
                                               const struct dc_module *module, uintptr_t address)
{
    static const int known_registers[] = {DC_CALLEE_SAVED_REGISTERS, DC_STACK_POINTER_REGISTER};
    struct dc_frame_question question = {
        .address = address,
        .code_offset = dc_call_before(frame->live.pc) - module->bias,
        .end = frame->end,
        .word_size = sizeof(uintptr_t),
    };
    for (size_t i = 0; i < DC_COUNT(known_registers); i++) {
        question.registers[known_registers[i]] = frame->live.registers[known_registers[i]];
        question.known_registers |= 1U << known_registers[i];
    }
    return question;
}

struct dc_field dc_ask_about_frame(enum dc_field_tag request, const struct dc_program_frame *frame,
                                   uintptr_t address, const struct dc_unset_bits *unset)
{
    static struct dc_message message;
    static char top[TOP_SIZE];
    struct dc_field reply = {0};
    const struct dc_module *module = dc_module_at(dc_call_before(frame->live.pc));
    if (!module || !dc_session_is_ours())
        return reply;
    struct dc_frame_question question = question_about(frame, module, address);
    size_t size = dc_min(frame->end - frame->live.stack_pointer, sizeof top);
    dc_message_clear(&message);
    dc_message_add_bytes(&message, request, &question, sizeof question);
    dc_message_add_string(&message, DC_FIELD_MODULE, module->path);
    if (unset)
        dc_message_add_bytes(&message, DC_FIELD_UNSET_BITS, unset, sizeof *unset);
    if (size && dc_read_safely(top, frame->end - size, size))
        dc_message_add_bytes(&message, DC_FIELD_FRAME_TOP, top, size);
    if (dc_reporter_ask(&message))
        dc_message_next(&message, &reply);
    return reply;
}

bool dc_describe_in_frame(const struct dc_program_frame *frame, uintptr_t address,
                          struct dc_stack_spot *spot)
{
    *spot = (struct dc_stack_spot){.code = dc_call_before(frame->live.pc)};
    uint64_t signal_mask = dc_session_enter();
    struct dc_field reply = dc_ask_about_frame(DC_REQUEST_VARIABLE, frame, address, NULL);
    bool is_answered = reply.tag == DC_REPLY_VARIABLE && reply.size == sizeof spot->contents;
    if (is_answered)
        memcpy(&spot->contents, reply.bytes, reply.size);
    dc_session_leave(signal_mask);
    return is_answered;
}

/* The frames that may have a variable at the address. One that is not there has no end. */
struct neighbourhood {
    uintptr_t address;
    struct dc_program_frame holder;
    struct dc_program_frame callee;   /* its arguments lie in its caller's frame */
    struct dc_program_frame red_zone; /* it may use what lies below its stack pointer */
};

static bool look_around(const struct dc_program_frame *frame, void *context)
{
    struct neighbourhood *around = context;
    uintptr_t start = frame->live.stack_pointer;
    if (around->address >= frame->end)
        around->callee = *frame;
    else if (around->address >= start)
        around->holder = *frame;
    else if (start - around->address <= DC_RED_ZONE && !around->red_zone.end)
        around->red_zone = *frame;
    return !around->holder.end;
}

static void survey(uintptr_t left_at, uintptr_t address, struct neighbourhood *around)
{
    *around = (struct neighbourhood){.address = address};
    dc_walk_stack_from(left_at, pair_with_inner,
                       &(struct pairing){.visit = look_around, .context = around});
}

static bool has_variable(const struct dc_program_frame *frame, uintptr_t address,
                         struct dc_stack_spot *spot)
{
    struct dc_stack_spot found;
    if (!frame->end || !dc_describe_in_frame(frame, address, &found) || !found.contents.size)
        return false;
    *spot = found;
    return true;
}

static bool describe(const struct neighbourhood *around, struct dc_stack_spot *spot)
{
    const struct dc_program_frame *holder = &around->holder;
    /* A function that switches stacks seems to have a frame that reaches from one to the other. */
    if (!holder->end || !dc_is_readable(around->address, holder->end - around->address))
        return has_variable(&around->red_zone, around->address, spot);
    if (!dc_describe_in_frame(holder, around->address, spot))
        return false;
    if (!spot->contents.size && around->callee.end == holder->live.stack_pointer)
        has_variable(&around->callee, around->address, spot);
    return true;
}

static bool is_same_frame(const struct dc_program_frame *a, const struct dc_program_frame *b)
{
    return a->end == b->end && a->live.pc == b->live.pc &&
           a->live.stack_pointer == b->live.stack_pointer;
}

bool dc_find_stack_spot(uintptr_t address, struct dc_stack_spot *spot)
{
    struct neighbourhood around, again;
    survey(0, address, &around);
    if (around.holder.end || around.red_zone.end)
        return describe(&around, spot);
    uintptr_t left_at = dc_nearest_switch_below(address);
    if (!left_at)
        return false;
    survey(left_at, address, &around);
    if (!describe(&around, spot))
        return false;
    /* The thread is not stopped, so this holds only if it has stayed where it was. */
    survey(left_at, address, &again);
    spot->is_other_threads = true;
    return dc_nearest_switch_below(address) == left_at &&
           is_same_frame(&around.holder, &again.holder);
}
