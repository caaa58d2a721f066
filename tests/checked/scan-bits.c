// A scan for the first set bit stops there, so unset bits beyond it do not matter.
#include "case.h"
#include <defcheck.h>

#ifdef __x86_64__
#include <immintrin.h>

static unsigned zero_lanes(const char *text)
{
    __m128i chunk = _mm_load_si128((const __m128i *)text);
    return _mm_movemask_epi8(_mm_cmpeq_epi8(chunk, _mm_setzero_si128()));
}

__attribute__((target("sse4.1"))) static void scan_vectors(const char *text)
{
    NEED(__builtin_ctz(zero_lanes(text)) == 2 && __builtin_ffs((int)zero_lanes(text)) == 3);
    __m128i chunk = _mm_load_si128((const __m128i *)text);
    NEED(!_mm_testz_si128(chunk, chunk) && !_mm_testc_si128(_mm_setzero_si128(), chunk));
    __m128i least = _mm_min_epu8(chunk, _mm_load_si128(fresh(16)));
    NEED(_mm_movemask_epi8(_mm_cmpeq_epi8(least, _mm_setzero_si128())));
    volatile char last = 15;
    __m128i turned =
        _mm_shuffle_epi8(chunk, _mm_setr_epi8(1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, last, 0));
    NEED(_mm_extract_epi8(turned, 15) == 'h');
}
#else
#include <arm_neon.h>

static void scan_vectors(const char *text)
{
    uint8x16_t zeros = vceqq_u8(vld1q_u8((const uint8_t *)text), vdupq_n_u8(0));
    uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(zeros), 4);
    NEED(__builtin_ctzll(vget_lane_u64(vreinterpret_u64_u8(nibbles), 0)) == 8);
    uint8x8_t pairs = vpadd_u8(vget_low_u8(zeros), vget_high_u8(zeros));
    NEED(vget_lane_u8(pairs, 0) == 0);
    uint8x8_t any = vmax_u8(vget_low_u8(zeros), vget_high_u8(zeros));
    any = vpmax_u8(any, any);
    NEED(vget_lane_u8(any, 1) == 0xff);
}
#endif

/* Only the bits under the mask are set. */
__attribute__((noinline)) static uint64_t partly(uint64_t bits, uint64_t mask)
{
    return (*(uint64_t *)fresh(8) & ~mask) | bits;
}

__attribute__((noinline)) static void scan_words(void)
{
    uint64_t low = partly(0x10, 0x1f), high = partly(1ULL << 60, 0xfULL << 60);
    NEED(__builtin_ctzll(low) == 4);
    NEED(__builtin_ctz((uint32_t)low) == 4);
    NEED(__builtin_ffsll((long long)low) == 5);
    NEED(__builtin_clzll(high) == 3);
    NEED(__builtin_clz((uint32_t)(high >> 32)) == 3);
    NEED(__builtin_clzll(__builtin_bitreverse64(low)) == 4);
    NEED((low & -low) == 0x10);
    NEED((low ^ (low - 1)) == 0x1f);
    NEED(__builtin_popcountll(~low & (low - 1)) == 4);
}

__attribute__((noinline)) static void scan_lanes(int *restrict counts, const uint32_t *words)
{
#pragma clang loop vectorize(enable)
    for (int i = 0; i < 8; i++)
        counts[i] = __builtin_clz(words[i]);
}

int main(void)
{
    char *text = aligned_alloc(16, 16);
    memcpy(text, "hi", 3);
    scan_vectors(text);
    scan_words();
    uint32_t *words = fresh(8 * sizeof *words);
    int counts[8];
    for (int i = 0; i < 8; i++)
        words[i] = (uint32_t)partly(1U << 30, 3U << 30);
    scan_lanes(counts, words);
    use(counts, sizeof counts);
    NEED(DEFCHECK_COUNT_ERRORS == 0);

    /* Here an unset bit comes first. */
    if (__builtin_ctzll(partly(0x10, 0x1e)) == 77 - sink)
        sink++;
    if (__builtin_clzll(partly(1, 0xff)) == 77 - sink)
        sink++;
    uint64_t doubtful = partly(0x10, 0x1e);
    if ((doubtful & -doubtful) & 1)
        sink++;
    if (__builtin_bitreverse64(partly(0, 1)) & 1)
        sink++;
    return 0;
}
