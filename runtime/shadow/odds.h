/*
 * Keeps the odds that a process ever takes random data for the pattern under 1 in 100,000.
 *
 * A short run counts only while the process has chances of its kind left. A look-alike is data of
 * the same shape that turned out not to be the pattern, and each new one uses up a chance. Ordinary
 * data has next to none, so it costs nothing. Each site has its own chances, so that a noisy one
 * does not blind the others.
 */
#ifndef DEFCHECK_SHADOW_ODDS_H
#define DEFCHECK_SHADOW_ODDS_H

#include "runtime/base/base.h"

enum dc_short_run {
    DC_SHORT_NUMBER,          /* a 4-byte argument or field, or half of an 8-byte one */
    DC_SHORT_PIECE,           /* any 4 bytes of a buffer */
    DC_SHORT_PADDING,         /* the last 3 bytes of an aligned 4 in a buffer */
    DC_SHORT_SHIFTED_PADDING, /* any other 3 bytes of a buffer */
};

/* A site is any number but 0 that tells uses apart. */
bool dc_has_chance_left(enum dc_short_run kind, uintptr_t site);
void dc_use_chance(enum dc_short_run kind, uintptr_t site, uint32_t look_alike);

/* Counts bytes that may be random, and gives the length from which a run among them counts. */
size_t dc_telling_length(size_t size);

/* The look-alike of a number: four high bytes that are neither an aligned nor a low address. */
static inline bool dc_is_like_half_pattern(uint32_t number)
{
    const uint32_t high = number & ~((number & 0x7f7f7f7f) + 0x01010101) & 0x80808080;
    return high == 0x80808080 && number >= 0xc0000000 && number % 4;
}

#endif
