/* Runs a function's wrappers around its call, and keeps one bug from giving several reports. */
#include "frame.h"

#include "runtime/instrumented/arguments.h"
#include "runtime/modules/libc.h"
#include "runtime/shadow/checked-abi.h"
#include "runtime/stack/own-stacks.h"
#include "runtime/stack/unwind.h"

#include <errno.h>
#include <string.h>

#define MAX_INNER_MODULES 16

_Static_assert(offsetof(struct dc_function_frame, core) == DC_FRAME_CORE &&
                   offsetof(struct dc_function_frame, floats) == DC_FRAME_FLOATS &&
                   offsetof(struct dc_function_frame, target) == DC_FRAME_TARGET &&
                   sizeof(struct dc_function_frame) <= DC_FRAME_SIZE,
               "assembly knows the layout");

static atomic_bool any_was_blamed;

static void gather_arguments(struct dc_function_frame *frame)
{
    const struct dc_binding *binding = frame->binding;
    const struct defcheck_function *function = &binding->function;
    struct dc_function_arguments *arguments = &frame->arguments;
    const uintptr_t *homes[] = {[DEFCHECK_HOME_CORE] = frame->core,
                                [DEFCHECK_HOME_FLOAT] = frame->floats,
                                [DEFCHECK_HOME_STACK] = frame->stack};
    uint64_t slots[DC_ARGUMENT_SLOTS];
    arguments->origin = 0;
    bool has_slots =
        __defcheck_attention.arguments_pending &&
        dc_collect_argument_slots(dc_thunk_of(binding), binding->alias, slots, &arguments->origin);
    for (size_t i = 0; i < function->parameter_count; i++) {
        const struct defcheck_parameter *parameter = &function->parameters[i];
        uint64_t bits = has_slots && parameter->slot < DC_COUNT(slots) ? slots[parameter->slot] : 0;
        for (size_t word = 0; word * sizeof(long) < parameter->size; word++) {
            arguments->words[parameter->index + word] =
                homes[parameter->home][parameter->word + word];
            arguments->undefined_bits[parameter->index + word] = (unsigned long)bits;
            bits >>= 32; /* only a 32-bit ABI has a second word */
        }
    }
}

static DC_COLD void note_blame(const struct defcheck_function *function)
{
    any_was_blamed = true;
    for (const char *fed = function->feeds; fed && *fed; fed += strlen(fed) + 1)
        for (size_t i = 0; i < dc_binding_count; i++)
            if (dc_bindings[i].target && strcmp(dc_bindings[i].function.symbol, fed) == 0)
                dc_bindings[i].was_fed = true;
}

static long run_pre_wrapper(void *argument, struct dc_own_stack *stack)
{
    (void)stack;
    struct dc_function_frame *frame = argument;
    const struct defcheck_function *function = &frame->binding->function;
    int error = errno;
    gather_arguments(frame);
    memset(frame->hook_state, 0, sizeof frame->hook_state);
    dc_begin_function(&frame->call, &function->wrapper, &frame->arguments);
    /* The message was collected, but what runs next is unknown code all the same. */
    __defcheck_attention.watching = false;
    if (DC_UNLIKELY(frame->call.reports))
        note_blame(function);
    errno = error;

    bool is_blamed = frame->call.reports || frame->binding->was_fed;
    if (!function->can_return || !(is_blamed || function->wrapper.post))
        return DC_WAY_JUMP;
    for (size_t i = 0; i < function->stack_words; i++)
        frame->stack_copy[i] = frame->stack[i];
    return is_blamed ? DC_WAY_BLAMED_CALL : DC_WAY_CALL;
}

long dc_before_function(struct dc_function_frame *frame, size_t thunk, const uintptr_t *stack)
{
    struct dc_binding *binding = frame->binding = &dc_bindings[thunk];
    frame->stack = stack;
    frame->target = dc_target_of(binding);
    bool is_own_call = stack[-1] - binding->library_start < binding->library_size;
    if (is_own_call && !binding->function.sees_own_calls)
        return DC_WAY_JUMP;
    return dc_on_own_stack(run_pre_wrapper, frame);
}

static long run_post_wrapper(void *argument, struct dc_own_stack *stack)
{
    (void)stack;
    struct dc_function_frame *frame = argument;
    int error = errno;
    int64_t result;
    memcpy(&result, frame->core, sizeof result);
    dc_finish_function(&frame->call, result);
    if (DC_UNLIKELY(frame->call.reports))
        note_blame(&frame->binding->function);
    errno = error;
    return 0;
}

void dc_after_function(struct dc_function_frame *frame)
{
    dc_on_own_stack(run_post_wrapper, frame);
}

struct search {
    const struct link_map *inner[MAX_INNER_MODULES];
    size_t inner_count;
    bool is_at_caller, is_found;
};

static bool has_passed(const struct search *search, const struct link_map *module)
{
    for (size_t i = 0; i < search->inner_count; i++)
        if (search->inner[i] == module)
            return true;
    return false;
}

/* If the caller's module has a frame beneath the call too, that is a callback with its own bugs. */
static bool look_for_blame(const struct dc_live_frame *frame, void *context)
{
    struct search *search = context;
    if (dc_is_runtime_code(frame->pc)) {
        search->is_at_caller |= frame->pc == (uintptr_t)dc_blamed_return;
        return true;
    }
    const struct link_map *module = dc_link_map_at(frame->pc);
    bool is_new = !has_passed(search, module);
    search->is_found = search->is_at_caller && is_new;
    search->is_at_caller = false;
    if (is_new && search->inner_count < MAX_INNER_MODULES)
        search->inner[search->inner_count++] = module;
    return !search->is_found;
}

/* The stack says so, which stays true after a longjmp, an exception or a switch of coroutines. */
bool dc_is_blamed_above(void)
{
    struct search search = {0};
    if (any_was_blamed)
        dc_walk_stack(look_for_blame, &search);
    return search.is_found;
}
