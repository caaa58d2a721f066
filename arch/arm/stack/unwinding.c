/*
 * gcc gives C code no unwind tables on armhf, and libgcc stops at such a frame without passing it
 * on. It does look the frame's address up first, so the linker routes that look-up through here.
 * The frame's code shows the way to its caller, where libgcc is started again.
 */
#include "known-code.h"

#include "runtime/base/probe.h"
#include "runtime/stack/unwind.h"

#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <unwind.h>

/* libgcc looks up the return address less this. */
#define LOOKUP_OFFSET 2

_Static_assert(DC_FRAME_REGISTERS == DC_ARM_REGISTERS, "a frame has them all");

uintptr_t __real___gnu_Unwind_Find_exidx(uintptr_t address, int *count);
uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count);
void dc_backtrace_from(_Unwind_Trace_Fn visit, void *argument, const uintptr_t *registers);

struct walk {
    dc_frame_visitor *visit;
    void *visitors_context;
    struct _Unwind_Context *context; /* libgcc's, once it has shown a frame */
    bool skips_next;
    bool is_stuck; /* libgcc has looked the frame up, and not passed it on */
    struct dc_live_frame frame;
    uintptr_t inner_stack_pointer;
    bool inner_is_runtime;
};

/* Only walks use this copy of libgcc, and they run with signals blocked. */
static __thread struct walk *current;

static void finish_frame(struct dc_live_frame *frame)
{
    frame->pc = frame->registers[DC_ARM_PC];
    frame->stack_pointer = frame->registers[DC_ARM_SP];
    frame->is_interrupted = frame->pc != frame->registers[DC_ARM_LR];
}

static void take_registers(struct walk *walk)
{
    for (int i = 0; i < DC_ARM_REGISTERS; i++)
        walk->frame.registers[i] = _Unwind_GetGR(walk->context, i);
    finish_frame(&walk->frame);
}

uintptr_t __wrap___gnu_Unwind_Find_exidx(uintptr_t address, int *count)
{
    struct walk *walk = current;
    if (walk && walk->context &&
        _Unwind_GetGR(walk->context, DC_ARM_PC) == address + LOOKUP_OFFSET) {
        take_registers(walk);
        walk->is_stuck = true;
    }
    return __real___gnu_Unwind_Find_exidx(address, count);
}

static bool pass_on(struct walk *walk)
{
    bool goes_on = walk->frame.pc && walk->visit(&walk->frame, walk->visitors_context);
    walk->inner_stack_pointer = walk->frame.stack_pointer;
    walk->inner_is_runtime = dc_is_runtime_code(walk->frame.pc);
    return goes_on;
}

static _Unwind_Reason_Code pass_on_frame_with_table(struct _Unwind_Context *context, void *argument)
{
    struct walk *walk = argument;
    bool has_registers = walk->is_stuck, is_skipped = walk->skips_next;
    walk->context = context;
    walk->is_stuck = walk->skips_next = false;
    if (!has_registers && !is_skipped)
        take_registers(walk);
    return is_skipped || pass_on(walk) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Where the kernel saved the frame's registers, if the frame before it ends a signal handler. */
static const mcontext_t *find_signal_context(const struct walk *walk)
{
    static const size_t offsets[] = {sizeof(siginfo_t), 0};
    for (size_t i = 0; i < DC_COUNT(offsets); i++) {
        const mcontext_t *saved =
            &((const ucontext_t *)(walk->inner_stack_pointer + offsets[i]))->uc_mcontext;
        if (dc_probe((uintptr_t)saved, sizeof *saved) && saved->arm_pc == walk->frame.pc &&
            saved->arm_sp == walk->frame.stack_pointer)
            return saved;
    }
    return NULL;
}

/* libgcc uses ip for itself, so only a signal's context has the frame's value. */
static bool find_layout(struct walk *walk, struct dc_frame_layout *layout)
{
    uintptr_t pc = walk->frame.pc;
    if (!walk->frame.is_interrupted)
        return dc_ask_code(DC_LAYOUT_DURING_CALL, pc, layout);
    const mcontext_t *saved = find_signal_context(walk);
    if (saved) {
        walk->frame.registers[DC_ARM_IP] = saved->arm_ip;
        return !(saved->arm_cpsr & DC_IF_THEN_STATE) &&
               dc_ask_code(DC_LAYOUT_AT_INSTRUCTION, pc | !!(saved->arm_cpsr & DC_THUMB_STATE),
                           layout);
    }
    /* A diverted svc, whose address says which instruction set it is in. */
    return walk->inner_is_runtime && dc_ask_code(DC_LAYOUT_AT_INSTRUCTION, pc, layout) &&
           layout->base != DC_ARM_IP;
}

static bool leave_frame(struct dc_live_frame *frame, const struct dc_frame_layout *layout)
{
    uintptr_t *registers = frame->registers, top = registers[layout->base] + layout->size;
    if (top < frame->stack_pointer + !frame->is_interrupted || top % sizeof top)
        return false;
    for (size_t i = 0; i < DC_ARM_REGISTERS; i++)
        if (layout->slots[i] != DC_SLOT_UNCHANGED)
            registers[i] =
                layout->slots[i] == DC_SLOT_LOST ? 0 : *((const uintptr_t *)top - layout->slots[i]);
    registers[DC_ARM_SP] = top;
    registers[DC_ARM_PC] = registers[DC_ARM_LR];
    finish_frame(frame);
    /* Signal handlers return to the runtime, which has not called them. */
    return dc_is_runtime_code(frame->pc) || dc_ask_code(DC_FOLLOWS_CALL, frame->pc, NULL);
}

/* False at the end of the walk. */
static bool pass_on_frames_without_tables(struct walk *walk)
{
    do {
        struct dc_frame_layout layout;
        bool has_layout = find_layout(walk, &layout);
        if (!pass_on(walk) || !has_layout || !leave_frame(&walk->frame, &layout))
            return false;
    } while (dc_was_asked(DC_LAYOUT_DURING_CALL, walk->frame.pc));
    return true;
}

static void restart_libgcc(struct walk *walk)
{
    uintptr_t registers[DC_ARM_REGISTERS];
    memcpy(registers, walk->frame.registers, sizeof registers);
    walk->context = NULL;
    walk->is_stuck = false;
    walk->skips_next = true;
    dc_backtrace_from(pass_on_frame_with_table, walk, registers);
}

/* dc_switch_stack pushes r4 to r12, and lr. */
static void start_at_switch(struct walk *walk, const uintptr_t *pushed)
{
    uintptr_t *registers = walk->frame.registers;
    for (int i = 4; i <= DC_ARM_IP; i++)
        registers[i] = *pushed++;
    registers[DC_ARM_PC] = registers[DC_ARM_LR] = *pushed++;
    registers[DC_ARM_SP] = (uintptr_t)pushed;
    restart_libgcc(walk);
}

void dc_follow_frames(uintptr_t left_at, dc_frame_visitor *visit, void *context)
{
    struct walk walk = {.visit = visit, .visitors_context = context};
    current = &walk;
    if (left_at)
        start_at_switch(&walk, (const uintptr_t *)left_at);
    else
        _Unwind_Backtrace(pass_on_frame_with_table, &walk);
    while (walk.is_stuck && pass_on_frames_without_tables(&walk))
        restart_libgcc(&walk);
    current = NULL;
}

/* Passing one of libc's frames runs its personality routine, which would load libgcc_s. */
void dc_load_personalities(void)
{
    backtrace(&(void *){NULL}, 1);
}
