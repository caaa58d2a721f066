/* Heap blocks. What is known of them lies apart from them, out of reach of a wild write. */
#ifndef DEFCHECK_BLOCKS_BLOCK_H
#define DEFCHECK_BLOCKS_BLOCK_H

#include "container.h"

#include "runtime/base/sparse.h"

/* Spans start and end on multiples of this. */
#define DC_SPAN_UNIT ((size_t)64 << 10)

#define DC_HEAP_ALIGNMENT 16

/*
 * The last so many bytes of each slot, and of what lies before a span's first slot, are in no
 * block. It is a multiple of DC_HEAP_ALIGNMENT, and at most a page.
 */
extern size_t dc_redzone __attribute__((visibility("hidden")));

#define DC_RECIPROCAL_BITS 40

enum dc_block_status {
    DC_BLOCK_UNUSED,
    DC_BLOCK_LIVE,
    DC_BLOCK_FREED,
};

enum dc_allocator {
    DC_BY_MALLOC,
    DC_BY_NEW,
    DC_BY_NEW_ARRAY,
};

struct dc_slot_info {
    union {
        struct {
            uint32_t status : 2;
            uint32_t is_unwatched : 1; /* a write here was reported, or the block is changing */
            uint32_t allocator : 2;
            uint32_t alignment_order : 7; /* of an aligned new: its logarithm, plus 1 */
            uint32_t is_deferred : 1;     /* it is fresh, though its states do not say so yet */
            uint32_t slack : 19;          /* the slot's size less the block's */
        };
        uint32_t bits;
    };
    dc_stack_id allocated;
    dc_stack_id freed;
};

/*
 * Equal slots side by side, the one slot of a large block, or a region's vacant units. Slots come
 * after a lead, which ends in a redzone. Among small slots the lead counts as the end of slot 0.
 */
struct dc_span {
    uintptr_t start;
    size_t size;
    uintptr_t base; /* of slot 0 */
    size_t slot_size;
    uint64_t reciprocal; /* of the slot size; 0 if there is one slot */
    uint16_t size_class;
    bool is_large;
    bool was_advised; /* the program has changed some page's traits */
    bool has_protected_pages;
    bool is_unwatched; /* bytes outside its live blocks may change or vanish with no write */
    bool is_stateless; /* its new blocks are deferred; if they are small, all states are zeros */

    /* Small slots. The arena's lock guards these. */
    bool has_unpurged_slots;
    uint16_t slots, taken_slots; /* without slot 0 */
    struct dc_arena *arena;
    uint64_t words_with_free; /* a bit for each word of free_bits that is not 0 */
    uint64_t *free_bits;      /* a bit for each slot */

    struct dc_span *next_spare, *previous_spare; /* among those with something to reuse */
    struct dc_span *_Atomic next;                /* in the list of all spans */
    struct dc_region *region;                    /* NULL for vacant units and spare spans */

    /* A large block */
    size_t used_size;   /* the rest is untouched */
    size_t filled_size; /* how much was filled at once; 0 if it was left to its backing */
    bool has_written_guards;
    atomic_uint state_patches;

    struct dc_slot_info infos[]; /* and one for what is left over */
};

struct dc_block {
    struct dc_span *span;
    struct dc_slot_info *info;
    uintptr_t start;
};

extern struct dc_sparse dc_span_by_unit;

static inline struct dc_span *dc_span_at(uintptr_t address)
{
    struct dc_span **span =
        dc_sparse_find(&dc_span_by_unit, address / DC_SPAN_UNIT, sizeof(void *));
    return span ? *span : NULL;
}

/* Finds the slot that holds `address`, whatever its status. Async-signal-safe. */
static inline bool dc_block_at(uintptr_t address, struct dc_block *block)
{
    struct dc_span *span = dc_span_at(address);
    if (!span)
        return false;
    size_t index = (size_t)((address - span->base) * span->reciprocal >> DC_RECIPROCAL_BITS);
    *block = (struct dc_block){span, &span->infos[index], span->base + index * span->slot_size};
    return true;
}

static inline size_t dc_block_size(const struct dc_block *block)
{
    return block->span->slot_size - block->info->slack;
}

/* How many bytes from `address` on belong to the live block. */
static inline size_t dc_block_bytes_from(const struct dc_block *block, uintptr_t address)
{
    size_t size = dc_block_size(block), offset = address - block->start;
    return block->info->status == DC_BLOCK_LIVE && offset < size ? size - offset : 0;
}

/* For a rare call on a hot path: the block itself can then stay in registers. */
#define DC_COPY_OF(block) (&(struct dc_block){(block)->span, (block)->info, (block)->start})

/* The slot before (-1) or after (1) a small slot. At a span's ends, that is an unused one. */
static inline struct dc_block dc_block_beside(const struct dc_block *block, int step)
{
    return (struct dc_block){block->span, block->info + step,
                             block->start + (size_t)step * block->span->slot_size};
}

/* Until the slot has a new block, no write is looked for in or around it. */
void dc_block_unwatch(const struct dc_block *block);

/* The same for all slots that an invalid write touches, so that it is not reported twice. */
void dc_block_note_reported_write(uintptr_t address, size_t size);

/* Gives dc_redzone its value. False if it is too late, because the heap is in use. */
bool dc_redzone_set(size_t size);

/* A span that is listed among all spans but not yet at any address; NULL if there is no room. */
struct dc_span *dc_span_create(size_t slots);

/* Makes dc_span_at answer `owner`, which may be NULL, for whole units. */
void dc_span_publish(uintptr_t start, size_t size, struct dc_span *owner);

/* The spans that hold small slots or a live large block. Others may come and go meanwhile. */
void dc_for_each_span_in_use(void (*visit)(uintptr_t start, uintptr_t end, void *context),
                             void *context);

struct dc_container dc_block_describe(const struct dc_block *block);

/* If set, is told of each block that is about to be freed. */
extern void (*_Atomic dc_before_free)(const struct dc_block *block);

static inline void dc_announce_free(const struct dc_block *block)
{
    if (DC_UNLIKELY(dc_before_free))
        dc_before_free(DC_COPY_OF(block));
}

/* The block that holds the address, or else the nearer of those on either side. */
struct dc_container dc_heap_describe(uintptr_t address);

/* The other threads must be stopped, or blocks may be missed. */
void dc_for_each_live_block(void (*visit)(const struct dc_block *block, void *context),
                            void *context);

#endif
