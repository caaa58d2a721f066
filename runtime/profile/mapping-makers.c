/* Who made each mapping. Any part of one can be unmapped or mapped over. */
#include "profile.h"

#include <string.h>

struct mapping {
    uintptr_t start, end;
    struct dc_share *share;
};

static struct dc_vector mappings; /* sorted */

static struct mapping *at(size_t index)
{
    return (struct mapping *)mappings.data + index;
}

static void insert(size_t index, struct mapping mapping)
{
    size_t after = mappings.size - index * sizeof mapping;
    dc_vector_extend(&mappings, sizeof mapping);
    memmove(at(index + 1), at(index), after);
    *at(index) = mapping;
}

/* Makes `address` a border, and returns the index of the first mapping from there on. */
static size_t split_at(uintptr_t address)
{
    size_t index = address ? dc_vector_rank(&mappings, sizeof(struct mapping), address - 1) : 0;
    if (index && at(index - 1)->end > address) {
        struct mapping upper = {address, at(index - 1)->end, at(index - 1)->share};
        at(index - 1)->end = address;
        insert(index, upper);
        upper.share->count++;
    }
    return index;
}

void dc_mappings_set(uintptr_t start, size_t size, struct dc_share *share)
{
    size = dc_round_up(size, DC_PAGE_SIZE);
    size_t first = split_at(start), end = split_at(start + size);
    for (size_t i = first; i < end; i++)
        dc_share_change(at(i)->share, -1, -(int64_t)(at(i)->end - at(i)->start));
    if (first < end) {
        memmove(at(first), at(end), mappings.size - end * sizeof(struct mapping));
        mappings.size -= (end - first) * sizeof(struct mapping);
    }
    if (share) {
        insert(first, (struct mapping){start, start + size, share});
        dc_share_change(share, 1, (int64_t)size);
    }
}
