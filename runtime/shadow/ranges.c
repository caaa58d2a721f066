/* Whether a range may go to the kernel. Most are short and in order, and are settled inline. */
#include "ranges.h"

#include "accepted.h"
#include "addressable.h"
#include "by-value.h"
#include "origin.h"
#include "pattern-scan.h"
#include "state.h"

#include "runtime/blocks/block.h"

#define INLINE static inline __attribute__((always_inline))

/* Each search for marks heals all the rest of the range. */
#define MAX_SKIPPED_RUNS 16

/* False proves nothing. */
INLINE bool is_plainly_mapped(uintptr_t address, size_t size)
{
    uintptr_t page = dc_round_down(address, DC_PAGE_SIZE);
    bool is_in_callers_frame = address - (uintptr_t)__builtin_dwarf_cfa() < DC_PAGE_SIZE;
    struct dc_block block;
    if (is_in_callers_frame || !dc_block_at(address, &block))
        return size <= page + DC_PAGE_SIZE - address && dc_is_known_readable(page);
    return size <= dc_block_bytes_from(&block, address) && !block.span->has_protected_pages &&
           !block.info->is_deferred;
}

INLINE bool has_no_marks(uintptr_t address, size_t size)
{
    if (DC_LIKELY(size <= DC_SHORT_RANGE))
        return dc_is_short_and_defined(address, size);
    if (size <= 2 * DC_SHORT_RANGE)
        return dc_is_short_and_defined(address, DC_SHORT_RANGE) &&
               dc_is_short_and_defined(address + size - DC_SHORT_RANGE, DC_SHORT_RANGE);
    return false;
}

/* If stock code copies input that holds the pattern into fresh memory, the marks may all survive.
 */
static bool may_be_copied_input(uintptr_t address, size_t size, const struct dc_bad_run *run)
{
    uintptr_t start = address + run->offset;
    bool is_cut = !run->offset || run->offset + run->length == size;
    bool may_be_field = size <= DC_GRANULE && run->length == size;
    return !may_be_field && (*dc_state_at(start) & DC_STATE_UNDEFINED_KINDS) == DC_STATE_FRESH &&
           dc_may_be_input(start % DC_GRANULE, run->length, is_cut) &&
           dc_origin_is_distrusted(run->origin);
}

static bool find_marked_run(uintptr_t address, size_t size, struct dc_bad_run *found)
{
    /* A process that reads back its own unset bytes must not lose its later reports for that. */
    static atomic_bool has_sent_its_own;
    for (size_t done = 0, skipped = 0;
         skipped < MAX_SKIPPED_RUNS && dc_find_undefined(address + done, size - done, found);
         done = found->offset + found->length, skipped++) {
        found->offset += done;
        if (has_sent_its_own || !may_be_copied_input(address, size, found)) {
            has_sent_its_own = true;
            return true;
        }
    }
    return false;
}

enum dc_badness dc_find_bad_bytes(uintptr_t address, size_t size, bool must_be_defined,
                                  struct dc_bad_run *found)
{
    if (dc_find_unaddressable(address, size, found))
        return DC_BYTES_UNADDRESSABLE;
    return must_be_defined && find_marked_run(address, size, found) ? DC_BYTES_UNDEFINED
                                                                    : DC_BYTES_FINE;
}

enum dc_badness dc_judge_bytes(uintptr_t address, size_t size, uintptr_t site,
                               struct dc_bad_run *found)
{
    enum dc_badness bad = dc_find_bad_bytes(address, size, true, found);
    return !bad && dc_find_pattern_in_bytes(address, size, site, found) ? DC_BYTES_UNDEFINED : bad;
}

static __attribute__((noinline)) bool is_fine(uintptr_t address, size_t size, bool must_be_defined)
{
    struct dc_bad_run found;
    return dc_find_bad_bytes(address, size, must_be_defined, &found) == DC_BYTES_FINE;
}

bool dc_is_addressable(uintptr_t address, size_t size)
{
    return DC_LIKELY(is_plainly_mapped(address, size) &&
                     (!dc_any_noaccess || has_no_marks(address, size))) ||
           is_fine(address, size, false);
}

INLINE bool is_defined(uintptr_t address, size_t size)
{
    return DC_LIKELY(is_plainly_mapped(address, size) && has_no_marks(address, size)) ||
           is_fine(address, size, true);
}

bool dc_is_defined(uintptr_t address, size_t size)
{
    return is_defined(address, size);
}

bool dc_bytes_are_set(uintptr_t address, size_t size, uintptr_t site)
{
    struct dc_bad_run found;
    return is_defined(address, size) && !dc_find_pattern_in_bytes(address, size, site, &found);
}

bool dc_field_is_set(uintptr_t address, size_t size, uintptr_t site)
{
    struct dc_bad_run found;
    if (!is_defined(address, size))
        return false;
    if (size >= DC_HALF_PATTERN)
        return !dc_find_pattern_in_field(address, size, site, &found);
    /* Only the ordinary wrapper knows whether the kernel reads the rest of the word. */
    uint32_t word;
    __builtin_memcpy(&word, (const void *)dc_round_down(address, sizeof word), sizeof word);
    return !dc_is_like_half_pattern(word);
}

bool dc_is_surely_defined(uintptr_t address, size_t size)
{
    bool is_unmarked = size > 2 * DC_SHORT_RANGE
                           ? is_fine(address, size, true)
                           : is_plainly_mapped(address, size) && has_no_marks(address, size);
    return is_unmarked && !dc_may_hold_pattern(address, size);
}
