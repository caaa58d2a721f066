/* What is kept beside the state of a byte that is not simply fresh. */
#ifndef DEFCHECK_SHADOW_TRACKING_H
#define DEFCHECK_SHADOW_TRACKING_H

#include "state.h"

#include "runtime/base/sparse.h"
#include "runtime/blocks/container.h"

struct dc_tracked_byte {
    uint8_t undefined_bits;
    uint8_t witness;
};

extern struct dc_sparse dc_tracked_bytes, dc_lapsing_epochs, dc_granule_origins;

static inline struct dc_tracked_byte *dc_tracked_at(uintptr_t address)
{
    return dc_sparse_make(&dc_tracked_bytes, address, sizeof(struct dc_tracked_byte));
}

/* All the lapsing witnesses in a granule have the same. */
static inline uint32_t *dc_epoch_at(uintptr_t address)
{
    return dc_sparse_make(&dc_lapsing_epochs, address / DC_GRANULE, sizeof(uint32_t));
}

static inline dc_origin_id *dc_granule_origin_at(uintptr_t address)
{
    return dc_sparse_make(&dc_granule_origins, address / DC_GRANULE, sizeof(dc_origin_id));
}

/* Where undefined bits came from. */
struct dc_source {
    dc_origin_id origin;
    bool is_guess;
};

/* The source of a byte whose state is undefined. */
struct dc_source dc_source_at(uintptr_t address);

enum dc_witness_policy {
    DC_WITNESS_WATCHED,      /* common values hold until unknown code runs */
    DC_WITNESS_UNWATCHED,    /* common values are dropped: the memory is written unseen */
    DC_WITNESS_REQUESTED,    /* old contents, which may be written again: all lapse */
    DC_WITNESS_PATTERN_ONLY, /* the same where no unknown code would be seen: all are dropped */
};

/* Up to 8 bytes, the first in the low bits, that are or are about to be in memory. */
struct dc_value {
    uint64_t bytes;
    uint64_t undefined_bits;
    size_t size;
};

void dc_track(uintptr_t address, struct dc_value value, struct dc_source source,
              enum dc_witness_policy policy);

/* Gives `to` the definedness of `from`, before or after the bytes are copied. The ranges may
 * overlap only if it is before. */
void dc_copy_definedness(uintptr_t to, uintptr_t from, size_t size);

/* The same from one heap block to the one that replaces it. */
void dc_move_definedness(uintptr_t to, uintptr_t from, size_t size);

#endif
