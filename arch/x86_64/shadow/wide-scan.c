/* The searches of pattern-scan.h with AVX2. Shifted loads let each byte meet its successors. */
#include "runtime/shadow/pattern-scan.h"
#include "runtime/shadow/state.h"

#include <immintrin.h>

#define INLINE DC_WITH_WIDE_VECTORS static inline __attribute__((always_inline))

#define STEP sizeof(__m256i)
#define STEPS_IN_BLOCK 8
#define BLOCK (STEPS_IN_BLOCK * STEP)

INLINE __m256i load(uintptr_t at)
{
    return _mm256_loadu_si256((const __m256i *)at);
}

INLINE __m256i is_end_of_half(uintptr_t at)
{
    const __m256i pairs = load(at);
    return _mm256_cmpeq_epi16(pairs, _mm256_set1_epi16((short)(DC_PATTERN >> 16))) |
           _mm256_cmpeq_epi16(pairs, _mm256_set1_epi16((short)(DC_PATTERN >> 48)));
}

/* As signed numbers, the high bytes are those below -1. */
INLINE __m256i starts_high_bytes(uintptr_t at)
{
    __m256i largest = _mm256_max_epi8(load(at), _mm256_max_epi8(load(at + 1), load(at + 2)));
    return _mm256_cmpgt_epi8(_mm256_set1_epi8(-1), largest);
}

/* A bit for each byte at which the quarry starts. */
INLINE unsigned hits_in_step(uintptr_t at, enum dc_quarry quarry)
{
    const unsigned even_bytes = 0x55555555;
    if (quarry == DC_HIGH_BYTES)
        return (unsigned)_mm256_movemask_epi8(starts_high_bytes(at));
    return ((unsigned)_mm256_movemask_epi8(is_end_of_half(at)) & even_bytes) |
           ((unsigned)_mm256_movemask_epi8(is_end_of_half(at + 1)) & ~even_bytes);
}

INLINE bool block_has_hits(uintptr_t block, enum dc_quarry quarry)
{
    __m256i any = {0}, hits = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < STEPS_IN_BLOCK; i++)
        any |= load(block + i * STEP);
    /* Text and small numbers end here. */
    if (!_mm256_movemask_epi8(any))
        return false;
#pragma GCC unroll 8
    for (size_t i = 0; i < STEPS_IN_BLOCK; i++) {
        uintptr_t at = block + i * STEP;
        if (quarry == DC_HIGH_BYTES)
            hits |= starts_high_bytes(at);
        else
            hits |= is_end_of_half(at) | is_end_of_half(at + 1);
    }
    return _mm256_movemask_epi8(hits);
}

INLINE uintptr_t find(uintptr_t at, uintptr_t end, enum dc_quarry quarry)
{
    const size_t overlap = quarry == DC_HIGH_BYTES ? 2 : 1;
    unsigned hits = hits_in_step(at, quarry);
    if (hits)
        return at + (unsigned)__builtin_ctz(hits);
    at = dc_round_down(at + STEP, STEP);
    while (end - at >= BLOCK + overlap && !block_has_hits(at, quarry))
        at += BLOCK;
    /* The last step repeats part of the one before. */
    for (uintptr_t last = end - STEP - overlap;; at += STEP) {
        at = dc_min(at, last);
        hits = hits_in_step(at, quarry);
        if (hits || at == last)
            return hits ? at + (unsigned)__builtin_ctz(hits) : end;
    }
}

DC_WITH_WIDE_VECTORS uintptr_t dc_scan_widely(uintptr_t start, uintptr_t end, enum dc_quarry quarry)
{
    return quarry == DC_HIGH_BYTES ? find(start, end, DC_HIGH_BYTES)
                                   : find(start, end, DC_END_OF_A_HALF);
}
