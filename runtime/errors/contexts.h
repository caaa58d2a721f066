/* Remembers the fate of each error seen, so that a repeat costs one look-up, and counts them. */
#ifndef DEFCHECK_ERRORS_CONTEXTS_H
#define DEFCHECK_ERRORS_CONTEXTS_H

#include "ledger.h"

/* The reporter's answer to a report. Errors whose stacks differ only deep down share a context. */
struct dc_outcome {
    enum dc_fate fate;
    uint64_t context;
    bool is_new;
    bool was_printed;
    struct dc_ledger_entry *entry; /* may be NULL */
};

/* Counts one more error if `key` is known. Takes no lock. */
bool dc_contexts_count_repeat(uint64_t key);

/* Counts a first error. Needs the session. */
void dc_contexts_add(uint64_t key, const struct dc_outcome *outcome);

/* With those of the programs that this process was before. */
struct dc_tally dc_contexts_tally(enum dc_fate fate);
void dc_contexts_hand_over(struct dc_handover *handover);

/* Visits each context with the errors that it has had since the last visit. */
void dc_contexts_take_counts(void (*visit)(uint64_t context, unsigned long count));
void dc_contexts_forget(void);

#endif
