/* Where a leak search starts. */
#include "leaks.h"

#include "runtime/modules/code-kinds.h"
#include "runtime/shadow/address-space.h"
#include "runtime/shadow/addressable.h"
#include "runtime/stack/unwind.h"

static const int saved_registers[] = {DC_CALLEE_SAVED_REGISTERS};

struct caller {
    uintptr_t stack_pointer;
    uintptr_t registers[DC_COUNT(saved_registers)];
};

struct visitor {
    dc_root_visitor *visit;
    void *context;
};

struct walk {
    struct visitor visitor;
    struct dc_address_space space;
    struct dc_vector stack_bottoms;
    uintptr_t guard_end; /* of the last inaccessible mapping: a thread's stack lies above one */
};

/* The frames of exit and of defcheck lie over dead ones, whose stale pointers would hide leaks. */
static bool find_caller(const struct dc_live_frame *live, void *argument)
{
    struct caller *caller = argument;
    uintptr_t frame = dc_call_before(live->pc);
    caller->stack_pointer = live->stack_pointer;
    for (size_t i = 0; i < DC_COUNT(saved_registers); i++)
        caller->registers[i] = live->registers[saved_registers[i]];
    return dc_is_runtime_code(frame) || dc_is_libc_code(frame);
}

static void visit_if_readable(uintptr_t start, uintptr_t end, void *context)
{
    const struct visitor *visitor = context;
    if (dc_is_readable(start, 1))
        visitor->visit(start, end, visitor->context);
}

static void visit_used_parts(uintptr_t start, uintptr_t end, void *visitor)
{
    dc_for_each_touched_part(start, end, visit_if_readable, visitor);
}

void dc_for_each_used_part(uintptr_t start, uintptr_t end, dc_root_visitor *visit, void *context)
{
    visit_used_parts(start, end, &(struct visitor){visit, context});
}

static void visit_area(struct walk *walk, const struct dc_area *area)
{
    uintptr_t start = area->start, end = area->end;
    if (!area->is_readable)
        walk->guard_end = end;
    if (!area->is_readable || !area->is_writable || area->is_device)
        return;
    size_t below = dc_vector_rank(&walk->stack_bottoms, sizeof start, start);
    if ((start == walk->guard_end || area->is_main_stack) &&
        below < DC_LENGTH(&walk->stack_bottoms, uintptr_t)) {
        uintptr_t bottom = ((const uintptr_t *)walk->stack_bottoms.data)[below];
        start = bottom < end ? bottom : start;
    }
    dc_for_each_programs_part(&walk->space, start, end, visit_used_parts, &walk->visitor);
}

void dc_for_each_root(const struct dc_stopped_threads *others, bool with_caller,
                      dc_root_visitor *visit, void *context)
{
    struct walk walk = {.visitor = {visit, context}};
    if (with_caller) {
        struct caller caller = {0};
        dc_walk_stack(find_caller, &caller);
        visit((uintptr_t)caller.registers, (uintptr_t)(&caller.registers + 1), context);
        DC_PUSH(&walk.stack_bottoms, uintptr_t) = caller.stack_pointer;
    }
    for (size_t i = 0; i < others->count; i++) {
        const struct dc_stopped_thread *thread = &others->items[i];
        visit((uintptr_t)&thread->registers, (uintptr_t)(&thread->registers + 1), context);
        DC_PUSH(&walk.stack_bottoms, uintptr_t) = dc_thread_stack_bottom(thread);
    }
    dc_vector_sort(&walk.stack_bottoms, sizeof(uintptr_t));

    dc_address_space_read(&walk.space);
    DC_FOR_EACH(struct dc_area, area, &walk.space.areas)
    visit_area(&walk, area);
    dc_address_space_release(&walk.space);
    dc_vector_release(&walk.stack_bottoms);
}
