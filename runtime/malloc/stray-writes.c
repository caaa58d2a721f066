#include "stray-writes.h"

#include "guards.h"
#include "regions.h"

#include "runtime/errors/errors.h"
#include "runtime/shadow/touched-pages.h"

#include <limits.h>

#define BATCH_PAGES 256

/* Reading an untouched page maps it. Without a page map, only so much of a freed block is read. */
#define READ_BLINDLY ((size_t)16 << 10)

#define NOT_OPENED LONG_MIN

#define FOUND "It was made earlier, by unchecked code, and found "

static void report(const struct dc_block *block, struct dc_changed_bytes changed, dc_stack_id stack,
                   enum dc_occasion occasion)
{
    static const char *const details[] = {
        [DC_AT_FREE] = FOUND "at this free",
        [DC_AT_REALLOC] = FOUND "at this realloc",
        [DC_AT_NEIGHBOUR] = FOUND "when a block nearby was freed",
        [DC_AT_REUSE] = FOUND "when the memory was to be reused",
        [DC_AT_EXIT] = FOUND "at exit",
    };
    struct dc_container container = dc_block_describe(block);
    /* The call that happens to find it says nothing, and differs from run to run. */
    if (!stack)
        stack = container.freed ? container.freed : container.allocated;
    dc_report_error(&(struct dc_error){.kind = DC_ERROR_INVALID_WRITE,
                                       .address = changed.start,
                                       .size = changed.end - changed.start,
                                       .detail = details[occasion],
                                       .block = &container,
                                       .stack = stack});
}

static void add_changes(struct dc_changed_bytes *changed, uintptr_t at, uintptr_t end,
                        uint64_t expected)
{
    const dc_word_pair pair = {expected, expected};
    for (; at < end; at++) {
        for (; at % sizeof pair == 0 && end - at > 4 * sizeof pair; at += 4 * sizeof pair) {
            const dc_word_pair *pairs = (const dc_word_pair *)at;
            dc_word_pair any =
                (pairs[0] ^ pair) | (pairs[1] ^ pair) | (pairs[2] ^ pair) | (pairs[3] ^ pair);
            if (any[0] | any[1])
                break;
        }
        if (*(const uint8_t *)at != (uint8_t)(expected >> at % DC_GRANULE * 8))
            dc_note_changed_byte(changed, at);
    }
}

static struct dc_changed_bytes changes_in(uintptr_t start, uintptr_t end, uint64_t expected)
{
    struct dc_changed_bytes changed = {0};
    add_changes(&changed, start, end, expected);
    return changed;
}

static bool is_watched(const struct dc_block *block)
{
    return block->info->status != DC_BLOCK_UNUSED && !block->info->is_unwatched;
}

/* Between a small slot's block and the next slot. */
static struct dc_changed_bytes changes_after(const struct dc_block *block)
{
    uintptr_t end = block->start + dc_block_size(block);
    uintptr_t slot_end = block->start + block->span->slot_size;
    struct dc_changed_bytes changed = {0};
    if (is_watched(block))
        add_changes(&changed, end, dc_end_of_tail(block, end), DC_GUARD);
    add_changes(&changed, slot_end - dc_redzone, slot_end, DC_GUARD);
    return changed;
}

/* Whether changes in the gap after a slot's block are that block's doing, and not the next one's.
 */
static bool is_overrun(const struct dc_block *block, struct dc_changed_bytes changed)
{
    struct dc_block next = dc_block_beside(block, 1);
    bool is_live = block->info->status == DC_BLOCK_LIVE;
    if (block->info->status == DC_BLOCK_UNUSED || next.info->status == DC_BLOCK_UNUSED)
        return block->info->status != DC_BLOCK_UNUSED;
    if (is_live != (next.info->status == DC_BLOCK_LIVE))
        return is_live;
    return changed.start - (block->start + dc_block_size(block)) <= next.start - changed.end;
}

/* Whether a write from the slot before has run up to this one. A last byte may be equal by chance.
 */
static bool is_run_into(const struct dc_block *block)
{
    struct dc_block previous = dc_block_beside(block, -1);
    if (previous.info->status == DC_BLOCK_UNUSED)
        return false;
    struct dc_changed_bytes changed = changes_after(&previous);
    return changed.end + 1 >= block->start && changed.start + dc_redzone <= block->start + 1;
}

/* A long overrun crosses other slots, which are not to blame. */
static struct dc_block start_of_overrun(struct dc_block block)
{
    while (is_run_into(&block))
        block = dc_block_beside(&block, -1);
    return block;
}

static void unwatch_overrun(struct dc_block block)
{
    const struct dc_slot_info *last = block.span->infos + block.span->slots;
    dc_block_unwatch(&block);
    while (block.info < last) {
        block = dc_block_beside(&block, 1);
        if (!is_run_into(&block))
            return;
        dc_block_unwatch(&block);
    }
}

struct check {
    const struct dc_block *block;
    dc_stack_id stack;
    enum dc_occasion occasion;
};

static void blame(const struct check *check, const struct dc_block *block,
                  struct dc_changed_bytes changed)
{
    bool is_own = block->info == check->block->info;
    if (is_watched(block))
        report(block, changed, is_own ? check->stack : 0,
               is_own || check->occasion == DC_AT_EXIT ? check->occasion : DC_AT_NEIGHBOUR);
}

static void check_gap_after(const struct check *check, struct dc_block block)
{
    struct dc_changed_bytes changed = changes_after(&block);
    struct dc_block next = dc_block_beside(&block, 1);
    if (!changed.start)
        return;
    if (!is_overrun(&block, changed)) {
        blame(check, &next, changed);
        dc_block_unwatch(&next);
        return;
    }
    block = start_of_overrun(block);
    blame(check, &block, changes_after(&block));
    unwatch_overrun(block);
}

static void check_small(const struct check *check)
{
    const struct dc_block *block = check->block;
    if (changes_in(block->start - dc_redzone, block->start, DC_GUARD).start)
        check_gap_after(check, dc_block_beside(block, -1));
    check_gap_after(check, *block);
    if (check->occasion == DC_AT_EXIT)
        return;
    uintptr_t slot_end = block->start + block->span->slot_size;
    dc_guards_fill(block->start - dc_redzone, block->start);
    dc_guards_fill(slot_end - dc_redzone, slot_end);
}

static uint64_t backing_of(const struct dc_span *span)
{
    return span->region->piece ? DC_PATTERN : 0;
}

static bool may_be_written(long page_map, uintptr_t start, uintptr_t end)
{
    uint8_t uses[2];
    dc_page_map_read(page_map, start, DC_COUNT(uses), uses);
    return uses[0] == DC_PAGE_PRIVATE ||
           (start / DC_PAGE_SIZE != (end - 1) / DC_PAGE_SIZE && uses[1] == DC_PAGE_PRIVATE);
}

static void check_large(const struct check *check, long page_map)
{
    const struct dc_block *block = check->block;
    struct dc_span *span = block->span;
    uint64_t guard = span->has_written_guards ? DC_GUARD : backing_of(span);
    uintptr_t redzones[] = {block->start - dc_redzone, block->start + dc_block_size(block)};
    bool is_changed = false;
    for (size_t i = span->base == span->start; i < DC_COUNT(redzones); i++) {
        uintptr_t start = redzones[i], end = start + dc_redzone;
        struct dc_changed_bytes changed = {0};
        if (may_be_written(page_map, start, end))
            add_changes(&changed, start, end, guard);
        if (changed.start)
            blame(check, block, changed);
        is_changed |= changed.start != 0;
    }
    /* If the block is resized in place, it needs new ones. */
    span->has_written_guards |= is_changed && check->occasion == DC_AT_REALLOC;
}

void dc_check_guards(const struct dc_block *block, dc_stack_id stack, enum dc_occasion occasion)
{
    struct check check = {block, stack, occasion};
    if (block->span->is_unwatched)
        return;
    if (block->span->is_large)
        check_large(&check, -1);
    else
        check_small(&check);
}

/* Another thread may be changing the block, so changes count only if they outlast a second look. */
static void check_at_exit(const struct dc_block *block, void *page_map)
{
    struct dc_block again;
    if (!is_watched(block) || block->span->is_unwatched || dc_guards_are_plainly_whole(block))
        return;
    atomic_thread_fence(memory_order_acquire);
    if (!dc_block_at(block->start, &again) || again.info != block->info ||
        again.info->status != DC_BLOCK_LIVE)
        return;
    struct check check = {block, 0, DC_AT_EXIT};
    long *map = page_map;
    if (!block->span->is_large) {
        check_small(&check);
        return;
    }
    if (*map == NOT_OPENED && !block->span->has_written_guards)
        *map = dc_page_map_open(SIZE_MAX);
    check_large(&check, block->span->has_written_guards ? -1 : *map);
}

void dc_check_all_guards(void)
{
    long page_map = NOT_OPENED;
    dc_for_each_live_block(check_at_exit, &page_map);
    dc_page_map_close(page_map);
}

void dc_report_write_to_freed(const struct dc_block *block, struct dc_changed_bytes changed,
                              enum dc_occasion occasion)
{
    if (changed.start && is_watched(block) && !block->span->is_large && is_run_into(block))
        check_gap_after(&(struct check){block, 0, occasion}, dc_block_beside(block, -1));
    if (changed.start && is_watched(block))
        report(block, changed, 0, occasion);
    /* The write may have gone on into the redzone. */
    if (!block->span->is_large)
        unwatch_overrun(*block);
}

static struct dc_changed_bytes changes_in_untouched(const struct dc_span *span)
{
    long page_map = dc_page_map_open(span->size);
    if (page_map < 0)
        return changes_in(span->base, span->base + dc_min(span->slot_size, READ_BLINDLY),
                          backing_of(span));
    struct dc_changed_bytes changed = {0};
    for (uintptr_t at = span->start, end = at + span->size; at < end;) {
        uint8_t uses[BATCH_PAGES];
        size_t pages = dc_min((end - at) / DC_PAGE_SIZE, BATCH_PAGES);
        dc_page_map_read(page_map, at, pages, uses);
        for (size_t i = 0; i < pages; i++, at += DC_PAGE_SIZE)
            if (uses[i] == DC_PAGE_PRIVATE)
                add_changes(&changed, at, at + DC_PAGE_SIZE, backing_of(span));
    }
    dc_page_map_close(page_map);
    return changed;
}

bool dc_check_freed_large_block(struct dc_span *span, enum dc_occasion occasion)
{
    if (span->is_unwatched)
        return false;
    struct dc_changed_bytes changed =
        span->filled_size ? changes_in(span->start, span->start + span->filled_size, DC_PATTERN)
                          : changes_in_untouched(span);
    if (!changed.start)
        return true;
    span->used_size = span->size;
    dc_report_write_to_freed(&(struct dc_block){span, span->infos, span->base}, changed, occasion);
    return false;
}
