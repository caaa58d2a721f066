#include "fill.h"

#include "runtime/shadow/addressable.h"
#include "runtime/shadow/tracking.h"

#include <linux/futex.h>

/* Where allocators keep a link, a size or a tag. */
#define HEADER_SIZE 16

/* A word that points this close to its chunk may link it to another. */
#define LINK_REACH ((uintptr_t)16 << 20)

#define BYTES_PER_LEAF ((uintptr_t)DC_GRANULE << DC_SPARSE_LEAF_BITS)

/* For each granule, what was filled over, xor the pattern. So 0 is nothing. */
static struct dc_sparse covered_words;

static bool was_freed(uintptr_t address)
{
    return *dc_state_at(address) & DC_STATE_NOACCESS;
}

/* Whether the range holds something that no freed chunk left behind. */
static bool has_contents(uintptr_t start, uintptr_t end)
{
    for (uintptr_t at = start; at < end; at++) {
        uint8_t byte = *(const uint8_t *)at;
        if (byte && byte != dc_pattern_at(at) && !was_freed(at))
            return true;
    }
    return false;
}

static bool holds_link(uintptr_t granule)
{
    for (uintptr_t at = granule; at < granule + DC_GRANULE; at += sizeof at) {
        uintptr_t word;
        __builtin_memcpy(&word, (const void *)at, sizeof word);
        if (word && word - granule + LINK_REACH < 2 * LINK_REACH)
            return true;
    }
    return false;
}

/* Has the kernel add 0 to the word, unless it lies in the page that was last found writable. */
static bool is_writable(uintptr_t address, uintptr_t *known_page)
{
    int nobody = 0;
    uintptr_t page = dc_round_down(address, DC_PAGE_SIZE);
    if (page != *known_page &&
        dc_failed(DC_SYSCALL(SYS_futex, &nobody, FUTEX_WAKE_OP_PRIVATE, 0, 0, address,
                             FUTEX_OP(FUTEX_OP_ADD, 0, FUTEX_OP_CMP_EQ, 0))))
        return false;
    *known_page = page;
    return true;
}

static void fill_granules(uintptr_t start, uintptr_t end, bool spares_links)
{
    uintptr_t writable_page = 0;
    for (uintptr_t at = start; at + DC_GRANULE <= end; at += DC_GRANULE) {
        dc_word *word = (dc_word *)at;
        if (*word == DC_PATTERN || (spares_links && holds_link(at)))
            continue;
        if (!is_writable(at, &writable_page))
            return;
        *(uint64_t *)dc_sparse_make(&covered_words, at / DC_GRANULE, DC_GRANULE) =
            *word ^ DC_PATTERN;
        *word = DC_PATTERN;
    }
}

void dc_fill_chunk(uintptr_t address, size_t size, struct dc_allocator_habits *habits,
                   struct dc_requester requester)
{
    size = dc_readable_size(address, dc_shadow_covered(address, size));
    if (!size)
        return;
    uintptr_t body = address + dc_min(size, HEADER_SIZE), end = address + size;
    habits->writes_headers |= has_contents(address, body);
    bool may_be_listed = habits->writes_headers || (habits->frees_chunks && was_freed(address));
    if (!has_contents(body, end))
        fill_granules(dc_round_up(may_be_listed ? body : address, DC_GRANULE), end, may_be_listed);
    dc_request_undefined(address, size, requester);
}

/* Only a whole granule of pattern proves that nothing was written: data must never be replaced. */
static void undo_granule(uintptr_t granule, uint64_t *covered, uintptr_t *writable_page)
{
    bool is_reused = (*dc_state_at(granule) & DC_STATE_UNDEFINED_KINDS) == DC_STATE_FRESH;
    if (!is_reused && dc_is_readable(granule, DC_GRANULE) && *(dc_word *)granule == DC_PATTERN &&
        is_writable(granule, writable_page))
        *(dc_word *)granule = *covered ^ DC_PATTERN;
    *covered = 0;
}

void dc_undo_fill(uintptr_t address, size_t size)
{
    uintptr_t end = address + dc_shadow_covered(address, size), writable_page = 0;
    for (uintptr_t at = dc_round_down(address, DC_GRANULE), next; size && at < end; at = next) {
        uint64_t *covered = dc_sparse_find(&covered_words, at / DC_GRANULE, DC_GRANULE);
        if (covered && *covered)
            undo_granule(at, covered, &writable_page);
        next = covered ? at + DC_GRANULE : dc_round_up(at + 1, BYTES_PER_LEAF);
        if (next < at)
            break;
    }
}
