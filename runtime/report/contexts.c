#include "contexts.h"

#define BUCKET_BITS 14
#define BUCKETS ((size_t)1 << BUCKET_BITS)

struct sighting {
    struct sighting *next;
    uint64_t key;
    uint64_t context;
    enum dc_verdict verdict;
    atomic_ulong count;
};

struct table {
    atomic_ulong errors[DC_VERDICT_COUNT];
    atomic_ulong contexts[DC_VERDICT_COUNT];
    struct sighting *_Atomic buckets[BUCKETS];
};

/* Made at the first error. */
static struct table *_Atomic table;

static struct sighting *_Atomic *bucket_of(uint64_t key)
{
    return &table->buckets[dc_hash(key, BUCKET_BITS)];
}

bool dc_contexts_count_repeat(uint64_t key)
{
    for (struct sighting *seen = table ? *bucket_of(key) : NULL; seen; seen = seen->next) {
        if (seen->key == key) {
            seen->count++;
            table->errors[seen->verdict]++;
            return true;
        }
    }
    return false;
}

void dc_contexts_add(uint64_t key, const struct dc_outcome *outcome)
{
    static struct table reserve;
    if (!table) {
        struct table *fresh = dc_allocate_forever(sizeof *fresh);
        table = fresh ? fresh : &reserve;
    }
    table->errors[outcome->verdict]++;
    table->contexts[outcome->verdict] += outcome->is_new;
    struct sighting *seen = dc_allocate_forever(sizeof *seen);
    if (seen) {
        *seen = (struct sighting){*bucket_of(key), key, outcome->context, outcome->verdict, 1};
        *bucket_of(key) = seen;
    }
}

struct dc_tally dc_contexts_tally(enum dc_verdict verdict)
{
    struct dc_tally tally = dc_inherited.tallies[verdict];
    if (table) {
        tally.errors += table->errors[verdict];
        tally.contexts += table->contexts[verdict];
    }
    return tally;
}

void dc_contexts_hand_over(struct dc_handover *handover)
{
    for (enum dc_verdict verdict = 0; verdict < DC_VERDICT_COUNT; verdict++)
        handover->tallies[verdict] = dc_contexts_tally(verdict);
}

void dc_contexts_take_counts(void (*visit)(uint64_t context, unsigned long count))
{
    for (size_t i = 0; table && i < BUCKETS; i++)
        for (struct sighting *seen = table->buckets[i]; seen; seen = seen->next)
            visit(seen->context, atomic_exchange(&seen->count, 0));
}

void dc_contexts_forget(void)
{
    table = NULL;
    for (enum dc_verdict verdict = 0; verdict < DC_VERDICT_COUNT; verdict++)
        dc_inherited.tallies[verdict] = (struct dc_tally){0};
}
