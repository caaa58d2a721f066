/* An ELF module's table of symbol hashes (DT_GNU_HASH). */
#ifndef DEFCHECK_BASE_GNU_HASH_H
#define DEFCHECK_BASE_GNU_HASH_H

#include <stddef.h>
#include <stdint.h>

/* The words of a Bloom filter follow it, then the buckets, then a link for each hashed symbol. */
struct dc_gnu_hash_table {
    uint32_t bucket_count, first_hashed, filter_words, filter_shift;
};

/* A link is its symbol's hash, but for this bit. */
#define DC_GNU_HASH_ENDS_CHAIN 1U

static inline size_t dc_gnu_hash_buckets_offset(const struct dc_gnu_hash_table *table)
{
    return sizeof *table + table->filter_words * sizeof(uintptr_t);
}

/* The format prescribes this function. */
static inline uint32_t dc_gnu_hash(const char *name)
{
    uint32_t hash = 5381;
    for (; *name; name++)
        hash = hash * 33 + (uint8_t)*name;
    return hash;
}

#endif
