#include "addressable.h"

#include "deferred.h"
#include "excuses.h"
#include "ranges.h"
#include "tracking.h"

#include "runtime/base/initial-stack.h"
#include "runtime/base/probe.h"
#include "runtime/blocks/block.h"
#include "runtime/stack/own-stacks.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#define LIVE_FRAMES ((uintptr_t)1 << 20)

_Atomic uintptr_t dc_readable_pages[DC_REMEMBERED_PAGES];
atomic_bool dc_any_noaccess;

/* A bit for each unit that has pages which can vanish unseen. Those are probed at every use. */
static struct dc_sparse fickle_units;

#define UNITS_IN_WORD 32
#define WORD_REACH (UNITS_IN_WORD * DC_SPAN_UNIT)

static atomic_uint *fickle_word(uintptr_t address)
{
    return dc_sparse_find(&fickle_units, address / WORD_REACH, sizeof(atomic_uint));
}

bool dc_mapping_is_fickle(uintptr_t address)
{
    const atomic_uint *word = fickle_word(address);
    return word && *word >> address / DC_SPAN_UNIT % UNITS_IN_WORD & 1;
}

/* Takes whole units, up to and with the byte `last`. */
static void set_fickle(uintptr_t start, uintptr_t last, bool is_fickle)
{
    for (uintptr_t index = start / WORD_REACH; index <= last / WORD_REACH; index++) {
        uintptr_t base = index * WORD_REACH;
        unsigned bits =
            ~0U << (dc_max(start, base) - base) / DC_SPAN_UNIT &
            ~0U >> (UNITS_IN_WORD - 1 - dc_min(last - base, WORD_REACH - 1) / DC_SPAN_UNIT);
        atomic_uint *word =
            is_fickle ? dc_sparse_make(&fickle_units, index, sizeof *word) : fickle_word(base);
        if (is_fickle)
            *word |= bits;
        else if (word && *word & bits)
            *word &= ~bits;
    }
}

static bool page_is_readable(uintptr_t page)
{
    if (DC_LIKELY(dc_is_known_readable(page)))
        return true;
    if (dc_overlaps_shadow(page, 1) || !dc_probe_page(page))
        return false;
    if (!dc_mapping_is_fickle(page))
        atomic_store_explicit(dc_memory_of_page(page), page + 1, memory_order_relaxed);
    return true;
}

static size_t probe_each_page(uintptr_t address, size_t size)
{
    size_t readable = 0;
    while (readable < size && page_is_readable(dc_round_down(address + readable, DC_PAGE_SIZE)))
        readable += DC_PAGE_SIZE - (address + readable) % DC_PAGE_SIZE;
    return dc_min(readable, size);
}

static bool is_mapped(uintptr_t address, size_t size)
{
    uintptr_t start = dc_round_down(address, DC_PAGE_SIZE);
    return size <= UINTPTR_MAX - DC_PAGE_SIZE - address && !dc_overlaps_shadow(address, size) &&
           DC_SYSCALL(SYS_msync, start, address - start + size, MS_ASYNC) != -ENOMEM;
}

static bool ends_well(uintptr_t address, size_t size)
{
    return is_mapped(address, size) && probe_each_page(address + size - 1, 1);
}

static size_t mapped_size(uintptr_t address, size_t size)
{
    size_t good = probe_each_page(address, dc_min(size, DC_MAX_PROBED_PAGES * DC_PAGE_SIZE));
    if (DC_LIKELY(good == size) || good < DC_MAX_PROBED_PAGES * DC_PAGE_SIZE)
        return good;
    if (ends_well(address, size))
        return size;
    for (size_t bad = size; bad - good > 1;) {
        size_t middle = good + (bad - good) / 2;
        *(ends_well(address, middle) ? &good : &bad) = middle;
    }
    return good;
}

size_t dc_readable_size(uintptr_t address, size_t size)
{
    const struct dc_span *span = dc_span_at(address);
    if (!span || size > span->start + span->size - address)
        return mapped_size(address, size);
    return span->has_protected_pages ? probe_each_page(address, size) : size;
}

struct reading {
    uintptr_t start, end;
    dc_reader *read;
    void *context;
};

static void do_reading(void *argument)
{
    const struct reading *reading = argument;
    reading->read(reading->start, reading->end, reading->context);
}

void dc_read_through_long(uintptr_t address, size_t size, dc_reader *read, void *context)
{
    dc_run_until_fault(do_reading, &(struct reading){address, address + size, read, context});
}

bool dc_read_safely(void *to, uintptr_t from, size_t size)
{
    if (probe_each_page(from, size) < size)
        return false;
    memcpy(to, (const void *)from, size);
    return true;
}

/* The first thread's stack ends below the arguments, and any other's below its own variables. */
static bool is_in_live_frame(uintptr_t address, uintptr_t stack_pointer)
{
    static _Thread_local char own_variable;
    uintptr_t distance = address - stack_pointer;
    return distance < LIVE_FRAMES && distance < (uintptr_t)dc_initial_stack() - stack_pointer &&
           distance < (uintptr_t)&own_variable - stack_pointer && !dc_span_at(address);
}

void dc_mark_noaccess(uintptr_t address, size_t size)
{
    dc_any_noaccess = true;
    size = dc_shadow_covered(address, dc_readable_size(address, size));
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    const struct dc_own_stack *own = dc_own_stack_at(here);
    bool in_frame = is_in_live_frame(address, own ? own->left_at : here);
    /* A diverted request comes from a stock frame, whose end nobody would notice. */
    if (in_frame && own)
        return;
    for (size_t i = 0; in_frame && i < size; i++) {
        uint8_t byte = *(const uint8_t *)(address + i);
        /* The next stock frame here would be painted alike, so such a mark has lapsed already. */
        bool is_paint = !*dc_state_at(address + i) && byte == dc_pattern_at(address + i);
        dc_tracked_at(address + i)->witness = is_paint ? ~byte : byte;
    }
    dc_states_set(address, size, in_frame ? DC_STATE_NOACCESS_IN_FRAME : DC_STATE_NOACCESS);
}

bool dc_frame_was_reused(uintptr_t address)
{
    return *dc_state_at(address) == DC_STATE_NOACCESS_IN_FRAME &&
           *(const uint8_t *)address != dc_tracked_at(address)->witness;
}

static bool find_noaccess(uintptr_t address, size_t size, struct dc_bad_run *found)
{
    size = dc_shadow_covered(address, size);
    for (size_t start = 0, end; start < size; start = end) {
        start += dc_states_find(address + start, size - start, DC_STATE_NOACCESS);
        bool stale = false;
        for (end = start; end < size && *dc_state_at(address + end) & DC_STATE_NOACCESS; end++)
            stale |=
                *dc_state_at(address + end) == DC_STATE_FENCE || dc_frame_was_reused(address + end);
        if (stale) {
            dc_states_clear(address + start, end - start);
        } else if (start < end) {
            *found = (struct dc_bad_run){.offset = start, .length = end - start};
            return true;
        }
    }
    return false;
}

static size_t addressable_size(uintptr_t address, size_t size)
{
    struct dc_block block;
    if (!dc_block_at(address, &block))
        return mapped_size(address, size);
    size = dc_min(size, dc_block_bytes_from(&block, address));
    return block.span->has_protected_pages ? probe_each_page(address, size) : size;
}

bool dc_find_unaddressable(uintptr_t address, size_t size, struct dc_bad_run *found)
{
    size_t good = addressable_size(address, size);
    if (DC_UNLIKELY(dc_any_noaccess) && find_noaccess(address, good, found))
        return true;
    if (DC_LIKELY(good == size))
        return false;
    *found = (struct dc_bad_run){.offset = good, .length = size - good};
    struct dc_container nearest = dc_heap_describe(address);
    if (nearest.kind == DC_CONTAINER_HEAP_BLOCK && address < nearest.start)
        found->length = dc_min(size, nearest.start - address);
    return true;
}

void dc_mapping_protected(uintptr_t address, size_t size)
{
    size_t pages = dc_min(size / DC_PAGE_SIZE + 2, DC_REMEMBERED_PAGES);
    uintptr_t first = dc_round_down(address, DC_PAGE_SIZE);
    for (size_t i = 0; i < pages; i++) {
        _Atomic uintptr_t *memory = dc_memory_of_page(first + i * DC_PAGE_SIZE);
        if (atomic_load_explicit(memory, memory_order_relaxed) - 1 - first < address - first + size)
            atomic_store_explicit(memory, 0, memory_order_relaxed);
    }
}

void dc_mapping_turned_fickle(uintptr_t address, size_t size)
{
    if (size)
        set_fickle(dc_round_down(address, DC_SPAN_UNIT), address + size - 1, true);
    dc_mapping_protected(address, size);
}

void dc_mapping_zeroed(uintptr_t address, size_t size)
{
    dc_mark_if_deferred(address);
    size = dc_shadow_covered(address, size);
    (size < DC_MAX_PROBED_PAGES * DC_PAGE_SIZE ? dc_states_clear : dc_states_discard)(address,
                                                                                      size);
}

void dc_mapping_replaced(uintptr_t address, size_t size)
{
    size = dc_shadow_covered(address, size);
    uintptr_t first_unit = dc_round_up(address, DC_SPAN_UNIT);
    uintptr_t end = dc_round_down(address + size, DC_SPAN_UNIT);
    if (size >= DC_SPAN_UNIT && first_unit < end)
        set_fickle(first_unit, end - 1, false);
    dc_mapping_protected(address, size);
    dc_mapping_zeroed(address, size);
    dc_withdraw_excuses(address, size);
}
