/* Calls to the heap that are wrong by their arguments. Each goes on as it would have. */
#ifndef DEFCHECK_MALLOC_MISUSE_H
#define DEFCHECK_MALLOC_MISUSE_H

#include "runtime/blocks/block.h"

/* What a call that frees a block says about it. */
struct dc_claim {
    enum dc_allocator allocator;
    bool has_size, has_alignment;
    size_t size, alignment;
};

/* False proves nothing. */
static inline bool dc_claim_is_plainly_true(const struct dc_block *block,
                                            const struct dc_claim *claim)
{
    return block->info->allocator == claim->allocator &&
           (claim->allocator == DC_BY_MALLOC ||
            (!block->info->alignment_order && !claim->has_alignment &&
             (!claim->has_size || claim->size == dc_block_size(block))));
}

/* `function` is the C function that frees the block, or NULL for an operator. */
void dc_check_claim(const struct dc_block *block, const struct dc_claim *claim,
                    const char *function, dc_stack_id stack);

static inline bool dc_is_fishy(size_t size)
{
    return size > PTRDIFF_MAX;
}

void dc_report_fishy(const char *function, const char *argument, size_t value);

/* For a block of operator new, whose `info` has the allocator and the alignment. */
void dc_report_fishy_new(struct dc_slot_info info, size_t size);

void dc_report_realloc_to_nothing(const struct dc_block *block);

void dc_check_memalign(size_t alignment, size_t size);
void dc_check_posix_memalign(size_t alignment, size_t size);
void dc_check_aligned_alloc(size_t alignment, size_t size);

/* Whether it is valid. */
bool dc_check_operators_alignment(size_t alignment);

#endif
