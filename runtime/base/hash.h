/* The hash for all of defcheck's own tables and comparisons. None of its values is stored. */
#ifndef DEFCHECK_BASE_HASH_H
#define DEFCHECK_BASE_HASH_H

#include <stdint.h>

#define DC_GOLDEN_RATIO_64 UINT64_C(0x9e3779b97f4a7c15)

/* Spreads values over a table of 2^bits slots. */
static inline uint64_t dc_hash(uint64_t value, unsigned bits)
{
    return value * DC_GOLDEN_RATIO_64 >> (64 - bits);
}

/* Adds a value to a hash of several. The first `hash` is DC_EMPTY_HASH. */
#define DC_EMPTY_HASH 1

static inline uint64_t dc_hash_more(uint64_t hash, uint64_t value)
{
    /* Multiplying mixes only upwards, so the halves are swapped afterwards. */
    uint64_t product = dc_hash(hash ^ value, 64);
    return product << 32 | product >> 32;
}

static inline uint64_t dc_hash_more_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = dc_hash_more(hash, (unsigned char)*text);
    return hash;
}

static inline uint64_t dc_hash_text(const char *text)
{
    return dc_hash_more_text(DC_EMPTY_HASH, text);
}

#endif
