/* realloc of a large block. A page that still holds what its backing gave it need not be copied. */
#include "cache-hooks.h"
#include "large-slots.h"
#include "page-traits.h"
#include "patches.h"
#include "policy.h"
#include "regions.h"

#include "runtime/shadow/touched-pages.h"
#include "runtime/shadow/tracking.h"
#include "runtime/shadow/witness.h"

#include <string.h>
#include <sys/mman.h>

#define BATCH_PAGES 128
#define BATCH_SIZE (BATCH_PAGES * DC_PAGE_SIZE)

/* The source gives its pages back in such steps, so that the block is never resident twice. */
#define RELEASE_STEP ((size_t)8 << 20)

#define MIXED_STATES (-1)

struct move {
    struct dc_span *to, *from;
    long page_map;
    size_t defined_start, defined_end; /* offsets whose states are yet to be cleared */
    bool has_read_source;
};

/* A page's states lie on two pages. */
struct batch {
    uint8_t data[BATCH_PAGES], states[BATCH_PAGES + 1];
    unsigned char states_are_cached[BATCH_PAGES + 1];
};

static bool is_anonymous(const struct dc_span *span, size_t offset)
{
    return !span->region->piece || dc_page_traits(span->base + offset) & DC_PAGE_PATCHED;
}

static bool page_repeats(const void *page, uint64_t word)
{
    const dc_word *words = page;
    for (size_t i = 0; i < DC_PAGE_SIZE / sizeof *words; i++)
        if (words[i] != word)
            return false;
    return true;
}

static void survey(const struct move *move, size_t offset, size_t pages, struct batch *batch)
{
    uintptr_t from = move->from->base + offset;
    uintptr_t states = dc_round_down((uintptr_t)dc_state_at(from), DC_PAGE_SIZE);
    dc_page_map_read(move->page_map, from, pages, batch->data);
    dc_page_map_read(move->page_map, states, pages + 1, batch->states);
    /* Untouched states are fresh if they are the file's, and defined if they were discarded. */
    if (move->page_map < 0 ||
        DC_SYSCALL(SYS_mincore, states, (pages + 1) * DC_PAGE_SIZE, batch->states_are_cached) != 0)
        memset(batch->states, DC_PAGE_PRIVATE, sizeof batch->states);
}

/* The state that all of the page's bytes have, if it is a plain one. */
static int common_state(struct move *move, uintptr_t page, const struct batch *batch, size_t i)
{
    if (batch->states[i] != DC_PAGE_PRIVATE && batch->states[i + 1] != DC_PAGE_PRIVATE &&
        !((batch->states_are_cached[i] ^ batch->states_are_cached[i + 1]) & 1))
        return batch->states_are_cached[i] & 1 ? DC_STATE_FRESH : DC_STATE_DEFINED;
    move->has_read_source = true;
    uint8_t first = *dc_state_at(page);
    return first <= DC_STATE_FRESH && page_repeats(dc_state_at(page), DC_EACH_BYTE(first))
               ? first
               : MIXED_STATES;
}

static void clear_defined_run(const struct move *move)
{
    uintptr_t start = move->to->base + move->defined_start;
    size_t size = move->defined_end - move->defined_start;
    if (size >= BATCH_SIZE && dc_may_remap_states(start, size))
        dc_states_discard(start, size);
    else
        dc_states_set(start, size, DC_STATE_DEFINED);
}

static void add_to_defined_run(struct move *move, size_t offset)
{
    if (move->defined_end != offset) {
        clear_defined_run(move);
        move->defined_start = offset;
    }
    move->defined_end = offset + DC_PAGE_SIZE;
}

static void move_page(struct move *move, size_t offset, const struct batch *batch, size_t i)
{
    uintptr_t to = move->to->base + offset, from = move->from->base + offset;
    bool from_zeros = is_anonymous(move->from, offset), to_zeros = is_anonymous(move->to, offset);
    bool may_be_touched = batch->data[i] == DC_PAGE_PRIVATE;
    bool copies =
        dc_page_traits(from) & DC_PAGE_REMAPPED || (from_zeros && !to_zeros) ||
        (may_be_touched && !page_repeats((const void *)from, from_zeros ? 0 : DC_PATTERN));
    move->has_read_source |= may_be_touched;
    int state = common_state(move, from, batch, i);
    if (state == DC_STATE_DEFINED && !to_zeros)
        add_to_defined_run(move, offset);
    else if (state == MIXED_STATES || (state == DC_STATE_FRESH && to_zeros && copies))
        dc_move_definedness(to, from, DC_PAGE_SIZE);
    if (copies)
        memcpy((void *)to, (const void *)from, DC_PAGE_SIZE);
}

/* Where the source's untouched pages are zeros, so must the target's be. */
static void match_backing(const struct move *move, size_t size)
{
    const struct dc_span *from = move->from;
    for (size_t offset = 0, end; move->to->region->piece && offset < size; offset = end) {
        end = from->region->piece
                  ? dc_end_of_like_pages(from->base + offset, from->base + size, DC_PAGE_PATCHED) -
                        from->base
                  : size;
        if (!is_anonymous(from, offset) || dc_patches_are_exhausted())
            continue;
        dc_patch_with_zeros(move->to->base + offset, end - offset);
        dc_states_discard(move->to->base + offset, end - offset);
    }
}

static void release_step(struct move *move, size_t end)
{
    const struct dc_span *from = move->from;
    if (move->has_read_source && dc_may_give_pages_up(from->size) && dc_hooks_hear_of_discards())
        dc_region_reset(
            (struct dc_extent){from->region, from->start + end - RELEASE_STEP, RELEASE_STEP});
    move->has_read_source = false;
}

void dc_large_block_move(struct dc_span *to, struct dc_span *from, size_t size)
{
    size_t whole = dc_round_down(size, DC_PAGE_SIZE);
    struct move move = {.to = to, .from = from, .page_map = dc_page_map_open(size)};
    dc_catch_up();
    if (from->has_protected_pages)
        DC_SYSCALL(SYS_mprotect, from->start, from->size, PROT_READ | PROT_WRITE);
    match_backing(&move, whole);
    for (size_t offset = 0; offset < whole; offset += BATCH_SIZE) {
        struct batch batch;
        size_t pages = dc_min(whole - offset, BATCH_SIZE) / DC_PAGE_SIZE;
        survey(&move, offset, pages, &batch);
        for (size_t i = 0; i < pages; i++)
            move_page(&move, offset + i * DC_PAGE_SIZE, &batch, i);
        if (pages == BATCH_PAGES && (offset + BATCH_SIZE) % RELEASE_STEP == 0)
            release_step(&move, offset + BATCH_SIZE);
    }
    clear_defined_run(&move);
    dc_page_map_close(move.page_map);
    dc_move_definedness(to->base + whole, from->base + whole, size - whole);
    memcpy((void *)(to->base + whole), (const void *)(from->base + whole), size - whole);
}
