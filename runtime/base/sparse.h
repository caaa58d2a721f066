/* A huge array of which only the used pieces exist. Lock-free; elements start as zero. */
#ifndef DEFCHECK_BASE_SPARSE_H
#define DEFCHECK_BASE_SPARSE_H

#include "base.h"

#define DC_SPARSE_LEAF_BITS 16
#define DC_SPARSE_BRANCH_BITS 16
#define DC_SPARSE_ROOTS (sizeof(uintptr_t) == 8 ? 1 << 15 : 1)

/* Takes any index below 2^47. Must have static storage. */
struct dc_sparse {
    void *_Atomic branches[DC_SPARSE_ROOTS];
};

/* NULL if no element near `index` was ever made. */
static inline void *dc_sparse_find(struct dc_sparse *array, uintptr_t index, size_t element_size)
{
    uintptr_t leaf_number = index >> DC_SPARSE_LEAF_BITS;
    uintptr_t root = leaf_number >> DC_SPARSE_BRANCH_BITS;
    void *_Atomic *branch = root < DC_SPARSE_ROOTS ? array->branches[root] : NULL;
    char *leaf = branch ? branch[leaf_number % (1 << DC_SPARSE_BRANCH_BITS)] : NULL;
    return leaf ? leaf + index % (1 << DC_SPARSE_LEAF_BITS) * element_size : NULL;
}

void *dc_sparse_grow(struct dc_sparse *array, uintptr_t index, size_t element_size);

/* Ends the process if there is no room. */
static inline void *dc_sparse_make(struct dc_sparse *array, uintptr_t index, size_t element_size)
{
    void *element = dc_sparse_find(array, index, element_size);
    return DC_LIKELY(element) ? element : dc_sparse_grow(array, index, element_size);
}

#endif
