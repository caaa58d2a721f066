/* Finds the fill pattern, and what looks like it, in readable memory. No state is consulted. */
#ifndef DEFCHECK_SHADOW_PATTERN_SCAN_H
#define DEFCHECK_SHADOW_PATTERN_SCAN_H

#include "pattern.h"

#include "runtime/base/base.h"

/* The shortest run that ever counts: the padding between a char and an int. */
#define DC_PADDING_RUN 3

/* Half of the pattern, as an unset int holds it. */
#define DC_HALF_PATTERN 4

/* Bytes that follow each other as the pattern's do, wherever they lie. */
struct dc_pattern_run {
    uintptr_t start;
    size_t length;
    unsigned phase; /* which of the pattern's bytes is the first */
};

/* All of the pattern's bytes are high. ASCII has none, and nor do 0 and -1. */
static inline bool dc_is_high(uint8_t byte)
{
    return byte >= 0x80 && byte != 0xff;
}

/* Which of the pattern's bytes this is, or -1. */
int dc_phase_of(uint8_t byte);

/* Where the first 3 high bytes in a row begin, or `end`. */
uintptr_t dc_next_high_bytes(uintptr_t start, uintptr_t end);

/*
 * Finds the first run that holds the last two bytes of either half of the pattern, as every run of
 * 5 bytes does, and every aligned field and padding.
 */
bool dc_next_pattern_run(uintptr_t start, uintptr_t end, struct dc_pattern_run *run);

/* The run that holds the byte at `inside`, cut to the range. It is empty if there is none. */
struct dc_pattern_run dc_pattern_run_around(uintptr_t inside, uintptr_t start, uintptr_t end);

/* Whether the range's bytes around `first` to `after` are those of a struct: not noise, not text.
 */
bool dc_lies_in_struct(uintptr_t first, uintptr_t after, uintptr_t start, uintptr_t end);

enum dc_quarry {
    DC_HIGH_BYTES,
    DC_END_OF_A_HALF,
};

#define DC_WIDE_SCAN_MINIMUM 34

/* Where DC_HAS_WIDE_VECTORS holds, the architecture finds the quarry's start, or gives `end`. */
uintptr_t dc_scan_widely(uintptr_t start, uintptr_t end, enum dc_quarry quarry);

#endif
