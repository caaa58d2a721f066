/* Searches with overlapping words, where the architecture has nothing wider. */
#include "pattern-scan.h"

#include "state.h"

#include <limits.h>

#define INLINE static inline __attribute__((always_inline))

typedef uint64_t __attribute__((may_alias, aligned(1))) loose_word;
typedef uint32_t __attribute__((may_alias, aligned(1))) loose_half;

/* What is sought spans up to 3 bytes, so words overlap by 2. */
#define OVERLAP (DC_PADDING_RUN - 1)
#define WORD_STEP (sizeof(uint64_t) - OVERLAP)

#define BLOCK (4 * sizeof(uint64_t))
#define WORDS_BETWEEN_SKIPS 8

#define TOP_BITS DC_EACH_BYTE(0x80)

/* How many bytes on each side of a run tell what it lies in. */
#define SURROUNDINGS 8
#define ZEROS_OF_A_STRUCT 3

/* Up to this size, a struct may well have no zeros. */
#define SMALL_STRUCT 16

/* These answer in the top bit of each byte. Adding 1 to the other bits carries only in 0x7f. */
INLINE uint64_t high_bytes(uint64_t word)
{
    return word & ~((word & ~TOP_BITS) + DC_EACH_BYTE(1)) & TOP_BITS;
}

INLINE uint64_t bytes_equal_to(uint64_t word, uint8_t byte)
{
    return dc_nonzero_bytes(word ^ DC_EACH_BYTE(byte)) ^ TOP_BITS;
}

/* Marks the last byte but one of that half of the pattern, if the last follows. */
INLINE uint64_t ends_of_half(uint64_t word, unsigned half)
{
    unsigned last = (half + 1) * DC_HALF_PATTERN - 1;
    return bytes_equal_to((word ^ DC_EACH_BYTE(dc_pattern_at(last - 1))) |
                              (word >> CHAR_BIT ^ DC_EACH_BYTE(dc_pattern_at(last))),
                          0);
}

INLINE uint64_t hits_in_word(uint64_t word, enum dc_quarry quarry)
{
    if (quarry == DC_END_OF_A_HALF)
        return ends_of_half(word, 0) | ends_of_half(word, 1);
    uint64_t high = high_bytes(word);
    return high & high >> CHAR_BIT & high >> 2 * CHAR_BIT;
}

/* Text and small numbers have no top bits. */
INLINE uintptr_t skip_plain_blocks(uintptr_t at, uintptr_t end)
{
    for (; end - at >= BLOCK + OVERLAP; at += BLOCK) {
        const loose_word *words = (const loose_word *)at;
        if ((words[0] | words[1] | words[2] | words[3]) & TOP_BITS)
            break;
    }
    return at;
}

/* Takes 2 to 8 bytes, and reads no others. */
INLINE uint64_t load_padded(uintptr_t at, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)at;
    if (size < sizeof(loose_half))
        return bytes[0] | bytes[1] << CHAR_BIT | (uint64_t)bytes[size - 1] << CHAR_BIT * (size - 1);
    size_t rest = size - sizeof(loose_half);
    return *(const loose_half *)at | (uint64_t)*(const loose_half *)(at + rest) << CHAR_BIT * rest;
}

INLINE uintptr_t find(uintptr_t at, uintptr_t end, enum dc_quarry quarry)
{
    if (end - at < OVERLAP)
        return end;
    if (end - at >= DC_WIDE_SCAN_MINIMUM && DC_HAS_WIDE_VECTORS)
        return dc_scan_widely(at, end, quarry);
    uint64_t hits = 0;
    while (!hits && end - at > sizeof hits) {
        at = skip_plain_blocks(at, end);
        for (size_t i = 0; !hits && i < WORDS_BETWEEN_SKIPS && end - at > sizeof hits; i++) {
            hits = hits_in_word(*(const loose_word *)at, quarry);
            at += hits ? 0 : WORD_STEP;
        }
    }
    if (!hits)
        hits = hits_in_word(load_padded(at, end - at), quarry);
    return hits ? at + (unsigned)__builtin_ctzll(hits) / CHAR_BIT : end;
}

uintptr_t dc_next_high_bytes(uintptr_t start, uintptr_t end)
{
    return find(start, end, DC_HIGH_BYTES);
}

int dc_phase_of(uint8_t byte)
{
    uint64_t hits = bytes_equal_to(DC_PATTERN, byte);
    return hits ? __builtin_ctzll(hits) / CHAR_BIT : -1;
}

struct dc_pattern_run dc_pattern_run_around(uintptr_t inside, uintptr_t start, uintptr_t end)
{
    int phase = dc_phase_of(*(const uint8_t *)inside);
    if (phase < 0)
        return (struct dc_pattern_run){inside, 0, 0};
    uintptr_t first = inside, after = inside + 1, shift = (uintptr_t)phase - inside;
    while (first > start && *(const uint8_t *)(first - 1) == dc_pattern_at(first - 1 + shift))
        first--;
    while (after < end && *(const uint8_t *)after == dc_pattern_at(after + shift)) {
        after++;
        while ((after + shift) % DC_GRANULE == 0 && end - after >= DC_GRANULE &&
               *(const loose_word *)after == DC_PATTERN)
            after += DC_GRANULE;
    }
    return (struct dc_pattern_run){first, after - first, (first + shift) % DC_GRANULE};
}

bool dc_next_pattern_run(uintptr_t start, uintptr_t end, struct dc_pattern_run *run)
{
    uintptr_t inside = find(start, end, DC_END_OF_A_HALF);
    if (DC_LIKELY(inside == end))
        return false;
    *run = dc_pattern_run_around(inside, start, end);
    return true;
}

static bool has_zero(uintptr_t word)
{
    return bytes_equal_to(*(const loose_word *)word, 0);
}

bool dc_lies_in_struct(uintptr_t first, uintptr_t after, uintptr_t start, uintptr_t end)
{
    bool needs_zero = end - start > SMALL_STRUCT;
    if (needs_zero && !has_zero(first - dc_min(first - start, SURROUNDINGS)) &&
        !has_zero(dc_min(after, end - SURROUNDINGS)))
        return false;
    size_t before = dc_min(first - start, SURROUNDINGS), behind = dc_min(end - after, SURROUNDINGS);
    size_t zeros = 0, high = 0;
    for (size_t i = 0; i < before + behind; i++) {
        uint8_t byte = *(const uint8_t *)(i < before ? first - 1 - i : after + i - before);
        zeros += !byte;
        high += dc_is_high(byte) && !bytes_equal_to(DC_PATTERN, byte);
    }
    return zeros >= ZEROS_OF_A_STRUCT || (high <= 1 && (zeros || !needs_zero));
}
