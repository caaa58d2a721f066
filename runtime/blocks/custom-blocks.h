/* The table of the blocks and pools that a program's own allocator has declared. */
#ifndef DEFCHECK_BLOCKS_CUSTOM_BLOCKS_H
#define DEFCHECK_BLOCKS_CUSTOM_BLOCKS_H

#include "container.h"

#include <sys/queue.h>

/* What an allocator has been seen to do. */
struct dc_allocator_habits {
    bool frees_chunks;
    bool writes_headers;
};

/* A block, or a pool, which is named by `container.start`. */
struct dc_custom_block {
    struct dc_container container; /* of unknown kind for a pool */
    struct dc_custom_block *owner;
    size_t redzone;
    bool is_zeroed;
    bool frees_inner_blocks;
    struct dc_allocator_habits habits;
    LIST_ENTRY(dc_custom_block) bucket, siblings;
    LIST_HEAD(, dc_custom_block) members;
    STAILQ_ENTRY(dc_custom_block) freed;
};

/* Only one thread at a time may call these four. */
struct dc_custom_block *dc_custom_block_find(const struct dc_custom_block *owner,
                                             uintptr_t address);
struct dc_custom_block *dc_custom_block_add(struct dc_custom_block *owner,
                                            struct dc_container container);
void dc_custom_block_move(struct dc_custom_block *entry, uintptr_t address);
void dc_custom_block_retire(struct dc_custom_block *entry);

/* The smallest block that holds `address`. Takes no lock, and time for every block. */
struct dc_container dc_custom_block_describe(uintptr_t address);

/* Takes no lock: the other threads must be stopped. */
void dc_for_each_custom_block(void (*visit)(const struct dc_container *block, void *context),
                              void *context);

#endif
