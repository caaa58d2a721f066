#include "summary.h"

#include "contexts.h"
#include "errors.h"
#include "lifecycle.h"

#include "runtime/modules/modules.h"
#include "runtime/options/options.h"
#include "runtime/shadow/pattern.h"

#define MAX_LISTED 50

static void count_module(const char *path, void *count)
{
    (void)path;
    ++*(size_t *)count;
}

static void print_checked_module(const char *path, void *unused)
{
    (void)unused;
    dc_print("Checked build: %s", path);
}

static struct dc_tally tally_of(enum dc_fate fate)
{
    struct dc_tally own = dc_contexts_tally(fate);
    if (!dc_leads_run())
        return own;
    return (struct dc_tally){dc_max(own.errors, dc_ledger->tallies[fate].errors),
                             dc_ledger->tallies[fate].contexts};
}

static void print_hidden(enum dc_fate fate, const char *reason)
{
    struct dc_tally tally = tally_of(fate);
    dc_print("Not shown, %s: %lu errors from %lu contexts", reason, tally.errors, tally.contexts);
}

uint32_t dc_seed_of_errors(void)
{
    bool came_before_exec = dc_inherited.tallies[DC_FATE_KEPT].errors;
    return came_before_exec ? dc_inherited.seed_of_errors : dc_fill_seed();
}

static void print_where_it_happened(const struct dc_ledger_entry *entry)
{
    dc_caution(
        "  %lu errors in %u processes, first in %.*s (process %d, --fill-seed=%u):\n    %.*s",
        entry->errors, entry->processes, DC_LEDGER_TEXT(entry->first_program), entry->first_pid,
        entry->first_seed, DC_LEDGER_TEXT(entry->title));
}

/* Even a quiet run needs this: it explains the status, and counts what was shown only once. */
static void list_errors_of_run(void)
{
    size_t count = dc_min(dc_ledger->error_count, DC_LEDGER_ENTRIES);
    if (!count || tally_of(DC_FATE_KEPT).errors == dc_error_count())
        return;
    dc_caution("Errors in all processes of this run:");
    for (size_t i = 0; i < dc_min(count, MAX_LISTED); i++)
        print_where_it_happened(
            &dc_ledger->entries[dc_ledger->errors_in_order[i] % DC_LEDGER_ENTRIES]);
    if (count > MAX_LISTED)
        dc_caution("  and %zu more", count - MAX_LISTED);
}

static void print_summary(bool has_checked_module)
{
    unsigned checked_programs = dc_leads_run() ? dc_ledger->checked_programs : 0;
    dc_for_each_checked_module(print_checked_module, NULL);
    if (checked_programs)
        dc_print("Checked builds ran in %u other processes", checked_programs);
    else if (!has_checked_module)
        dc_notice("No module was a checked build (defcheck-cc): "
                  "branches and small fields were not checked");
    if (dc_options.baseline)
        print_hidden(DC_FATE_IN_BASELINE, "in the baseline");
    if (dc_options.only_module.count)
        print_hidden(DC_FATE_IN_OTHER_MODULE, "in other modules");

    struct dc_tally kept = tally_of(DC_FATE_KEPT);
    struct dc_tally suppressed = tally_of(DC_FATE_SUPPRESSED);
    if (dc_error_count())
        dc_print("Unset memory holds the same bytes again with --fill-seed=%u",
                 dc_seed_of_errors());
    dc_print("ERROR SUMMARY: %lu errors from %lu contexts (suppressed: %lu from %lu)", kept.errors,
             kept.contexts, suppressed.errors, suppressed.contexts);
}

void dc_sum_up(void)
{
    size_t checked_modules = 0;
    dc_for_each_checked_module(count_module, &checked_modules);
    if (dc_leads_run()) {
        /* First, so that a process whose errors come too late for this summary prints its own. */
        dc_ledger->is_summed_up = true;
        list_errors_of_run();
    } else if (checked_modules && !dc_is_forked_child()) {
        dc_ledger->checked_programs++;
    }
    if (!dc_options.quiet && !dc_leader_sums_up())
        print_summary(checked_modules);
}
