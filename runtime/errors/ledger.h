/*
 * The ledger is memory that all processes of a run share. With it the run's first process, its
 * leader, gives one summary and one status for them all, and an error is shown only once.
 * A sandboxed child can write there too, so nothing in it is used as an address or trusted to end.
 */
#ifndef DEFCHECK_ERRORS_LEDGER_H
#define DEFCHECK_ERRORS_LEDGER_H

#include "runtime/options/options.h"
#include "runtime/process/handover.h"

#define DC_LEDGER_ENTRIES 4096

/* One report, however many processes have it. */
struct dc_ledger_entry {
    atomic_ulong errors;
    atomic_uint processes;
    atomic_uint shown_by, first_counted_by, last_counted_by; /* members' numbers, or 0 */
    int first_pid;
    uint32_t first_seed;
    char first_program[32];
    char title[200];
};

struct dc_ledger {
    uint32_t size; /* tells ABIs and versions apart */
    int leader_pid;
    size_t log_identity;
    uint64_t started; /* milliseconds of the monotonic clock */
    atomic_bool is_summed_up;
    atomic_uint members;
    atomic_uint checked_programs; /* that other members have run */
    struct {
        atomic_ulong errors, contexts;
    } tallies[DC_FATE_COUNT];
    struct {
        atomic_size_t bytes, blocks;
    } leaks[DC_LEAK_KINDS + 1]; /* of the members that have left their summary to the leader */
    struct {
        atomic_uint count;
        bool are_a_scripts;
        char first_name[32];
    } unchecked_children;
    atomic_uint error_count;
    uint16_t errors_in_order[DC_LEDGER_ENTRIES];
    _Atomic uint64_t keys[DC_LEDGER_ENTRIES];
    struct dc_ledger_entry entries[DC_LEDGER_ENTRIES];
};

/* The arguments for "%.*s". */
#define DC_LEDGER_TEXT(array) (int)sizeof(array), (array)

/* Never NULL once the session has started. */
extern struct dc_ledger *dc_ledger;

/* Joins the run's ledger, or else begins one. The log must be open. */
void dc_ledger_start(void);
void dc_ledger_hand_over(struct dc_handover *handover);
void dc_ledger_after_fork(void);

bool dc_leads_run(void);

/* Whether the leader has yet to print a summary for this process, in this process's log. */
bool dc_leader_sums_up(void);

/* NULL if the ledger is full, or this process is to be left out of the run's reports. */
struct dc_ledger_entry *dc_ledger_entry_for(uint64_t key, const char *title);

/* False if another process has shown that report in this log. The entry may be NULL. */
bool dc_ledger_claim_showing(struct dc_ledger_entry *entry);

/* `is_new` says that the context is new to this process. The entry may be NULL. */
void dc_ledger_count(struct dc_ledger_entry *entry, enum dc_fate fate, bool is_new);

uint64_t dc_run_milliseconds(void);

#endif
