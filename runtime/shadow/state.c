#include "state.h"

#include <string.h>
#include <sys/mman.h>

#define CLEAR_BY_MAPPING_FROM ((size_t)128 << 10)
#define LONGEST_SCAN ((size_t)16 << 20)

typedef uint64_t __attribute__((vector_size(32), may_alias, aligned(1))) vector;
typedef uint64_t __attribute__((may_alias, aligned(1))) loose_word;

#define BLOCK (4 * sizeof(vector))

const uint8_t dc_short_range_masks[2 * DC_SHORT_RANGE] = {[0 ... DC_SHORT_RANGE - 1] = 0xff};

bool (*dc_allows_remapping_states)(uintptr_t address, size_t size);

void dc_states_set(uintptr_t address, size_t size, uint8_t state)
{
    for (size_t part; size; address += part, size -= part) {
        part = dc_states_adjacent(address, size);
        memset(dc_state_for_marking(address), state, part);
    }
}

static void clear_by_mapping(uint8_t *states, size_t size)
{
    size_t head = -(uintptr_t)states % DC_PAGE_SIZE;
    size_t middle = dc_round_down(size - head, DC_PAGE_SIZE);
    /* MADV_DONTNEED would bring a lazy fill back. */
    if (dc_failed(DC_SYSCALL(DC_SYS_MMAP, states + head, middle, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1)))
        middle = 0;
    DC_SYSCALL(SYS_madvise, states + head, middle, MADV_DONTDUMP);
    memset(states, 0, head);
    memset(states + head + middle, 0, size - head - middle);
}

void dc_states_discard(uintptr_t address, size_t size)
{
    for (size_t part; size; address += part, size -= part) {
        part = dc_states_adjacent(address, size);
        if (!dc_states_exist(address))
            continue;
        if (part >= CLEAR_BY_MAPPING_FROM && dc_allows_remapping_states(address, part))
            clear_by_mapping(dc_state_at(address), part);
        else
            memset(dc_state_at(address), 0, part);
    }
}

void dc_states_clear(uintptr_t address, size_t size)
{
    /* Zeros written over zeros would make untouched states resident. */
    size_t defined =
        size >= DC_PAGE_SIZE && size <= LONGEST_SCAN ? dc_states_find(address, size, 0xff) : 0;
    dc_states_discard(address + defined, size - defined);
}

void dc_states_copy(uintptr_t to, uintptr_t from, size_t size)
{
    for (size_t part; size; to += part, from += part, size -= part) {
        part = dc_states_adjacent(to, dc_states_adjacent(from, size));
        memcpy(dc_state_for_marking(to), dc_state_at(from), part);
    }
}

__attribute__((always_inline)) static inline size_t skip_blocks(const uint8_t *states, size_t size,
                                                                uint64_t mask)
{
    size_t offset = 0;
    for (; size - offset >= BLOCK; offset += BLOCK) {
        const vector *block = (const vector *)(states + offset);
        vector any = block[0] | block[1] | block[2] | block[3];
        if ((any[0] | any[1] | any[2] | any[3]) & mask)
            break;
    }
    return offset;
}

DC_WITH_WIDE_VECTORS static size_t skip_blocks_widely(const uint8_t *states, size_t size,
                                                      uint64_t mask)
{
    return skip_blocks(states, size, mask);
}

static size_t skip_blocks_fastest(const uint8_t *states, size_t size, uint64_t mask)
{
    if (DC_HAS_WIDE_VECTORS)
        return skip_blocks_widely(states, size, mask);
    return skip_blocks(states, size, mask);
}

static size_t find_in(const uint8_t *states, size_t size, uint8_t mask)
{
    uint64_t masks = DC_EACH_BYTE(mask);
    size_t offset = size >= BLOCK ? skip_blocks_fastest(states, size, masks) : 0;
    for (; offset < size; offset += sizeof masks) {
        uint64_t hits = *(const loose_word *)(states + offset) & masks;
        if (hits)
            return dc_min(offset + (unsigned)__builtin_ctzll(hits) / 8, size);
    }
    return size;
}

size_t dc_states_find(uintptr_t address, size_t size, uint8_t mask)
{
    for (size_t offset = 0, part; offset < size; offset += part) {
        part = dc_states_adjacent(address + offset, size - offset);
        size_t found = find_in(dc_state_at(address + offset), part, mask);
        if (found < part)
            return offset + found;
    }
    return size;
}

void dc_fill_with_pattern(uintptr_t address, size_t size)
{
    uintptr_t at = address, end = address + size;
    for (; at < end && at % DC_GRANULE; at++)
        *(uint8_t *)at = dc_pattern_at(at);
    for (; end - at >= sizeof(vector); at += sizeof(vector))
        *(vector *)at = (vector){DC_PATTERN, DC_PATTERN, DC_PATTERN, DC_PATTERN};
    for (; end - at >= DC_GRANULE; at += DC_GRANULE)
        *(dc_word *)at = DC_PATTERN;
    for (; at < end; at++)
        *(uint8_t *)at = dc_pattern_at(at);
}

void dc_fill_fresh(uintptr_t address, size_t size)
{
    dc_fill_with_pattern(address, size);
    dc_states_set(address, size, DC_STATE_FRESH);
}
