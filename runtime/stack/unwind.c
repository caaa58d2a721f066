#include "unwind.h"

#include "depot.h"

#include "runtime/base/signal-mask.h"

#include <dlfcn.h>
#include <signal.h>

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

struct walk {
    struct dc_trace *trace;
    size_t limit;
    size_t spec_frames; /* those that follow frame 0 */
};

static struct spec_module {
    uintptr_t start, size;
} spec_modules[DC_MAX_OPTION_REPEATS];
static size_t spec_module_count;

void dc_note_spec_module(uintptr_t address)
{
    struct dl_find_object object;
    if (spec_module_count == DC_COUNT(spec_modules) || _dl_find_object((void *)address, &object))
        return;
    uintptr_t start = (uintptr_t)object.dlfo_map_start;
    spec_modules[spec_module_count++] =
        (struct spec_module){start, (uintptr_t)object.dlfo_map_end - start};
}

bool dc_is_spec_module_code(uintptr_t address)
{
    for (size_t i = 0; i < spec_module_count; i++)
        if (address - spec_modules[i].start < spec_modules[i].size)
            return true;
    return false;
}

bool dc_is_runtime_code(uintptr_t address)
{
    return address >= (uintptr_t)__ehdr_start && address < (uintptr_t)__etext;
}

static struct hidden_code {
    struct hidden_code *next;
    uintptr_t start, end;
} *hidden_code;

void dc_hide_frames_in(uintptr_t start, uintptr_t end)
{
    struct hidden_code *code = dc_allocate_forever(sizeof *code);
    if (code) {
        *code = (struct hidden_code){hidden_code, start, end};
        hidden_code = code;
    }
}

static bool is_hidden(uintptr_t address)
{
    const struct hidden_code *code = hidden_code;
    while (code && (address < code->start || address >= code->end))
        code = code->next;
    return code != NULL;
}

static bool add_frame(const struct dc_live_frame *live, void *argument)
{
    struct walk *walk = argument;
    struct dc_trace *trace = walk->trace;
    uintptr_t frame = dc_call_before(live->pc);
    bool has_programs_frame = trace->depth > 1 + walk->spec_frames;
    if (is_hidden(frame) || (dc_is_runtime_code(frame) && has_programs_frame))
        return true;
    walk->spec_frames += !has_programs_frame && trace->depth && dc_is_spec_module_code(frame);
    size_t index = dc_is_runtime_code(frame) ? 0 : trace->depth;
    trace->frames[index] = frame;
    trace->stack_pointers[index] = live->stack_pointer;
    trace->depth = dc_max(trace->depth, index + 1);
    return trace->depth < dc_min(walk->limit + walk->spec_frames, DC_COUNT(trace->frames));
}

static _Thread_local void **way_out;

void dc_stack_walk_end(void)
{
    if (way_out)
        __builtin_longjmp(way_out, 1);
}

void dc_run_until_fault(void (*work)(void *context), void *context)
{
    const uint64_t faults = DC_SIGNAL_BIT(SIGSEGV) | DC_SIGNAL_BIT(SIGBUS) | DC_SIGNAL_BIT(SIGSYS);
    uint64_t mask = 0, held = ~faults & ~dc_dropped_signals;
    void *buffer[5]; /* the size that the builtins want */
    if (dc_failed(DC_SYSCALL(SYS_rt_sigprocmask, SIG_BLOCK, &held, &mask, sizeof mask)))
        return;
    if (mask & faults)
        dc_change_true_mask(SIG_UNBLOCK, faults);
    way_out = buffer;
    if (!__builtin_setjmp(buffer))
        work(context);
    way_out = NULL;
    dc_set_true_mask(mask);
}

struct backtrace {
    uintptr_t left_at;
    dc_frame_visitor *visit;
    void *context;
};

static void trace_back(void *argument)
{
    const struct backtrace *request = argument;
    dc_follow_frames(request->left_at, request->visit, request->context);
}

/* Wrong unwind rules and made-up frames lead anywhere, so a fault only ends the walk. */
void dc_walk_stack_from(uintptr_t left_at, dc_frame_visitor *visit, void *context)
{
    dc_run_until_fault(trace_back, &(struct backtrace){left_at, visit, context});
}

void dc_walk_stack(dc_frame_visitor *visit, void *context)
{
    dc_walk_stack_from(0, visit, context);
}

void dc_unwind(struct dc_trace *trace, size_t program_frames)
{
    trace->depth = 0;
    dc_walk_stack(add_frame, &(struct walk){trace, dc_min(program_frames, DC_MAX_FRAMES) + 1, 0});
}

void dc_unwinder_start(void)
{
    dc_load_personalities();
    dc_stack_capture(0);
}

dc_stack_id dc_stack_capture(size_t depth)
{
    struct dc_trace trace;
    dc_unwind(&trace, depth);
    return dc_stack_store(trace.frames, trace.depth);
}
