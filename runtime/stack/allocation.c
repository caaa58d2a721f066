/*
 * Unwinding costs microseconds, so its results are remembered at two levels. Most frames have a
 * fixed size, which leads from one return address to the next without the unwinder. And a stack
 * that was just seen at this stack pointer is recognised by its return addresses alone.
 */
#include "allocation.h"

#include "depot.h"
#include "footprint.h"
#include "own-stacks.h"
#include "unwind.h"

#include "runtime/base/sparse.h"
#include "runtime/options/options.h"

#define STEP_BITS 15
#define STEP_PROBES 16
#define RECENT_BITS 11
#define RECENT_WAYS 4

/* In a key, moves the caller clear of the bits in which stack pointers mostly differ. */
#define CALLER_SHIFT 16

/* A step holds a frame's address, its size in words, and how far below its end its own return
 * address lies. */
#define SIZE_BITS 14
#define SLOT_BITS 3
#define SHAPE_BITS (SIZE_BITS + SLOT_BITS)
#define SHAPE_OUTERMOST 0
#define SHAPE_VARIES ((1 << SHAPE_BITS) - 1)
#define SHAPE_UNKNOWN (1 << SHAPE_BITS)

struct known_stack {
    uintptr_t entry, caller;
    size_t extent; /* in words */
    struct dc_footprint footprint;
};

static _Atomic uint64_t steps[1 << STEP_BITS];
static const struct known_stack *_Atomic recent[1 << RECENT_BITS][RECENT_WAYS];
static struct dc_sparse known_by_id;

/* A part of this thread's stack that the unwinder has crossed, and so is safe to read. */
static __thread uintptr_t crossed_start, crossed_end;
static __thread unsigned next_victim;

__thread bool dc_allocations_are_own;
static dc_stack_id stack_of_own;

bool dc_is_own_allocation(dc_stack_id stack)
{
    return stack && stack == stack_of_own;
}

static _Atomic uint64_t *step_for(uintptr_t frame, uint64_t *step)
{
    for (size_t probe = 0, first = dc_hash(frame, STEP_BITS); probe < STEP_PROBES; probe++) {
        _Atomic uint64_t *slot = &steps[(first + probe) % DC_COUNT(steps)];
        *step = atomic_load_explicit(slot, memory_order_relaxed);
        if (!*step || *step >> SHAPE_BITS == frame)
            return slot;
    }
    *step = 0;
    return &steps[dc_hash(frame, STEP_BITS)];
}

static unsigned shape_of(uintptr_t frame)
{
    uint64_t step;
    step_for(frame, &step);
    return step ? step % (1 << SHAPE_BITS) : SHAPE_UNKNOWN;
}

static void learn_shape(uintptr_t frame, unsigned shape)
{
    uint64_t step;
    _Atomic uint64_t *slot = step_for(frame, &step);
    if (step && step % (1 << SHAPE_BITS) != shape)
        shape = SHAPE_VARIES;
    atomic_store_explicit(slot, (uint64_t)frame << SHAPE_BITS | shape, memory_order_relaxed);
}

static unsigned measure(const struct dc_trace *trace, size_t index)
{
    const uintptr_t *end = (const uintptr_t *)trace->stack_pointers[index + 1];
    size_t words = ((uintptr_t)end - trace->stack_pointers[index]) / sizeof *end;
    for (size_t slot = 1; slot < 1 << SLOT_BITS && slot <= words && words < (1 << SIZE_BITS) - 1;
         slot++)
        if (dc_call_before(*(end - slot)) == trace->frames[index + 1])
            return (unsigned)(words << SLOT_BITS | slot);
    return SHAPE_VARIES;
}

static void note_crossed(uintptr_t start, uintptr_t end)
{
    bool overlaps = start <= crossed_end && end >= crossed_start;
    crossed_start = overlaps ? dc_min(start, crossed_start) : start;
    crossed_end = overlaps ? dc_max(end, crossed_end) : end;
}

struct allocation {
    uintptr_t entry, caller, stack_pointer;
};

static long unwind_and_learn(void *argument, struct dc_own_stack *own_stack)
{
    (void)own_stack;
    const struct allocation *allocation = argument;
    uintptr_t entry = allocation->entry, caller = allocation->caller;
    uintptr_t stack_pointer = allocation->stack_pointer;
    /* One frame more, so that the last one kept has a shape and can be told from garbage. */
    size_t wanted = dc_min(dc_options.num_callers, DC_MAX_FRAMES - 1);
    struct dc_trace trace;
    dc_unwind(&trace, wanted + 1);
    if (trace.depth < 2) {
        trace.frames[1] = caller;
        trace.depth = 2;
    }
    uintptr_t contiguous_end = stack_pointer;
    for (size_t i = 1; i + 1 < trace.depth; i++) {
        unsigned shape = measure(&trace, i);
        learn_shape(trace.frames[i], shape);
        if (shape != SHAPE_VARIES && contiguous_end == trace.stack_pointers[i])
            contiguous_end = trace.stack_pointers[i + 1];
    }
    if (trace.depth < wanted + 2)
        learn_shape(trace.frames[trace.depth - 1], SHAPE_OUTERMOST);
    note_crossed(stack_pointer, contiguous_end);
    trace.frames[0] = entry;
    return dc_stack_store(trace.frames, dc_min(trace.depth, wanted + 1));
}

static const struct known_stack *remember(dc_stack_id id, uintptr_t entry, uintptr_t caller,
                                          const uintptr_t *stack, const uintptr_t *offsets,
                                          size_t count)
{
    struct known_stack *_Atomic *slot = dc_sparse_make(&known_by_id, id, sizeof(void *));
    if (*slot)
        return *slot;
    struct known_stack *known =
        dc_allocate_forever(sizeof *known + count * sizeof(struct dc_return_slot));
    if (!known)
        return NULL;
    known->entry = entry;
    known->caller = caller;
    known->extent = count ? offsets[count - 1] + 1 : 0;
    dc_footprint_take(&known->footprint, id, stack, offsets, count);
    return *slot = known;
}

__attribute__((noinline)) static const struct known_stack *
follow_shapes(uintptr_t entry, uintptr_t caller, const uintptr_t *stack, size_t readable_words)
{
    uintptr_t frames[DC_MAX_FRAMES + 1], offsets[DC_MAX_FRAMES];
    size_t wanted = dc_min(dc_options.num_callers, DC_MAX_FRAMES - 1), depth = 2, words = 0;
    frames[0] = entry;
    frames[1] = caller;
    for (;; depth++) {
        unsigned shape = shape_of(frames[depth - 1]);
        if (shape == SHAPE_UNKNOWN)
            return NULL;
        if (shape == SHAPE_OUTERMOST || depth > wanted)
            break;
        words += shape >> SLOT_BITS;
        if (shape == SHAPE_VARIES || words > readable_words)
            return NULL;
        offsets[depth - 2] = words - shape % (1 << SLOT_BITS);
        frames[depth] = dc_call_before(stack[offsets[depth - 2]]);
    }
    dc_stack_id id = dc_stack_store(frames, depth);
    return id ? remember(id, entry, caller, stack, offsets, depth - 2) : NULL;
}

__attribute__((noinline)) dc_stack_id dc_allocation_stack(uintptr_t return_address,
                                                          uintptr_t caller_stack_pointer)
{
    uintptr_t entry = dc_call_before((uintptr_t)__builtin_return_address(0));
    uintptr_t caller = dc_call_before(return_address);
    const uintptr_t *stack = (const uintptr_t *)caller_stack_pointer;
    if (DC_LIKELY(caller_stack_pointer >= crossed_start && caller_stack_pointer <= crossed_end)) {
        size_t readable_words = (crossed_end - caller_stack_pointer) / sizeof *stack;
        const struct known_stack *_Atomic *ways =
            recent[dc_hash(caller_stack_pointer ^ caller << CALLER_SHIFT, RECENT_BITS)];
        const struct known_stack *known;
        for (size_t way = 0; way < RECENT_WAYS; way++) {
            known = atomic_load_explicit(&ways[way], memory_order_acquire);
            if (known && known->caller == caller && known->entry == entry &&
                known->extent <= readable_words && dc_footprint_fits(&known->footprint, stack))
                return known->footprint.stack;
        }
        known = follow_shapes(entry, caller, stack, readable_words);
        if (known) {
            atomic_store_explicit(&ways[next_victim++ % RECENT_WAYS], known, memory_order_release);
            return known->footprint.stack;
        }
    }
    if (dc_allocations_are_own)
        return stack_of_own = stack_of_own ? stack_of_own : dc_stack_store(&entry, 1);
    return dc_on_own_stack(unwind_and_learn,
                           &(struct allocation){entry, caller, caller_stack_pointer});
}
