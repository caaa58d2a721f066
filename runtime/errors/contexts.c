#include "contexts.h"

#include "runtime/base/hash.h"

#define BUCKET_BITS 14
#define BUCKETS ((size_t)1 << BUCKET_BITS)

struct sighting {
    struct sighting *next;
    uint64_t key;
    uint64_t context;
    enum dc_fate fate;
    atomic_ulong count;
    struct dc_ledger_entry *entry;
};

struct table {
    atomic_ulong errors[DC_FATE_COUNT];
    atomic_ulong contexts[DC_FATE_COUNT];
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
            table->errors[seen->fate]++;
            dc_ledger_count(seen->entry, seen->fate, false);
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
    table->errors[outcome->fate]++;
    table->contexts[outcome->fate] += outcome->is_new;
    dc_ledger_count(outcome->entry, outcome->fate, outcome->is_new);
    struct sighting *seen = dc_allocate_forever(sizeof *seen);
    if (seen) {
        *seen = (struct sighting){*bucket_of(key), key, outcome->context,
                                  outcome->fate,   1,   outcome->entry};
        *bucket_of(key) = seen;
    }
}

struct dc_tally dc_contexts_tally(enum dc_fate fate)
{
    struct dc_tally tally = dc_inherited.tallies[fate];
    if (table) {
        tally.errors += table->errors[fate];
        tally.contexts += table->contexts[fate];
    }
    return tally;
}

void dc_contexts_hand_over(struct dc_handover *handover)
{
    for (enum dc_fate fate = 0; fate < DC_FATE_COUNT; fate++)
        handover->tallies[fate] = dc_contexts_tally(fate);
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
    for (enum dc_fate fate = 0; fate < DC_FATE_COUNT; fate++)
        dc_inherited.tallies[fate] = (struct dc_tally){0};
}
