#include "sparse.h"

#include "fatal.h"

static void *install(void *_Atomic *slot, size_t size)
{
    void *present = atomic_load(slot);
    if (present)
        return present;
    void *pages = dc_pages_map(size);
    if (!pages)
        dc_fatal(DC_NO_ROOM_MESSAGE);
    if (atomic_compare_exchange_strong(slot, &present, pages))
        return pages;
    dc_pages_unmap(pages, size);
    return present;
}

void *dc_sparse_grow(struct dc_sparse *array, uintptr_t index, size_t element_size)
{
    uintptr_t leaf_number = index >> DC_SPARSE_LEAF_BITS;
    void *_Atomic *branch = install(&array->branches[leaf_number >> DC_SPARSE_BRANCH_BITS],
                                    sizeof(void *) << DC_SPARSE_BRANCH_BITS);
    install(&branch[leaf_number % (1 << DC_SPARSE_BRANCH_BITS)],
            element_size << DC_SPARSE_LEAF_BITS);
    return dc_sparse_find(array, index, element_size);
}
