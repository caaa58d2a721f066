/* Whether a range may go to the kernel. Most are short and in order, and are settled inline. */
#include "ranges.h"

#include "addressable.h"
#include "state.h"

#include "runtime/blocks/block.h"

#define INLINE static inline __attribute__((always_inline))

/* False proves nothing. */
INLINE bool is_plainly_mapped(uintptr_t address, size_t size)
{
    uintptr_t page = dc_round_down(address, DC_PAGE_SIZE);
    bool is_in_callers_frame = address - (uintptr_t)__builtin_dwarf_cfa() < DC_PAGE_SIZE;
    struct dc_block block;
    if (is_in_callers_frame || !dc_block_at(address, &block))
        return size <= page + DC_PAGE_SIZE - address && dc_is_known_readable(page);
    return size <= dc_block_bytes_from(&block, address) && !block.span->has_protected_pages;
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

enum dc_badness dc_find_bad_bytes(uintptr_t address, size_t size, bool must_be_defined,
                                  struct dc_bad_run *found)
{
    if (dc_find_unaddressable(address, size, found))
        return DC_BYTES_UNADDRESSABLE;
    return must_be_defined && dc_find_undefined(address, size, found) ? DC_BYTES_UNDEFINED
                                                                      : DC_BYTES_FINE;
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

bool dc_is_defined(uintptr_t address, size_t size)
{
    return DC_LIKELY(is_plainly_mapped(address, size) && has_no_marks(address, size)) ||
           is_fine(address, size, true);
}

bool dc_is_surely_defined(uintptr_t address, size_t size)
{
    if (size > 2 * DC_SHORT_RANGE)
        return is_fine(address, size, true);
    return is_plainly_mapped(address, size) && has_no_marks(address, size);
}
