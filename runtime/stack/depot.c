#include "depot.h"

#include "runtime/base/hash.h"
#include "runtime/base/sparse.h"

#include <string.h>

#define BUCKET_BITS 17

struct stored_stack {
    struct stored_stack *next;
    dc_stack_id id;
    uint32_t depth;
    uintptr_t frames[];
};

static struct stored_stack *_Atomic buckets[1 << BUCKET_BITS];
static struct dc_sparse stacks_by_id;
static atomic_uint last_id;

static size_t bucket_of(const uintptr_t *frames, size_t depth)
{
    uint64_t hash = DC_EMPTY_HASH;
    for (size_t i = 0; i < depth; i++)
        hash = dc_hash_more(hash, frames[i]);
    return dc_hash(hash, BUCKET_BITS);
}

static struct stored_stack *create(const uintptr_t *frames, size_t depth)
{
    struct stored_stack *stack = dc_allocate_forever(sizeof *stack + depth * sizeof *frames);
    if (!stack)
        return NULL;
    stack->id = atomic_fetch_add(&last_id, 1) + 1;
    stack->depth = (uint32_t)depth;
    memcpy(stack->frames, frames, depth * sizeof *frames);
    *(struct stored_stack **)dc_sparse_make(&stacks_by_id, stack->id, sizeof(void *)) = stack;
    return stack;
}

dc_stack_id dc_stack_store(const uintptr_t *frames, size_t depth)
{
    struct stored_stack *_Atomic *bucket = &buckets[bucket_of(frames, depth)];
    struct stored_stack *first = atomic_load(bucket), *created = NULL;
    do {
        for (const struct stored_stack *stack = first; stack; stack = stack->next)
            if (stack->depth == depth && !memcmp(stack->frames, frames, depth * sizeof *frames))
                return stack->id;
        if (!created && !(created = create(frames, depth)))
            return 0;
        created->next = first;
    } while (!atomic_compare_exchange_strong(bucket, &first, created));
    return created->id;
}

struct dc_stack dc_stack_get(dc_stack_id id)
{
    struct stored_stack **stack = dc_sparse_find(&stacks_by_id, id, sizeof(void *));
    if (!stack || !*stack)
        return (struct dc_stack){NULL, 0};
    return (struct dc_stack){(*stack)->frames, (*stack)->depth};
}
