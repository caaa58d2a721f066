#include "summary.h"

#include "contexts.h"
#include "errors.h"

#include "runtime/modules/modules.h"
#include "runtime/options/options.h"
#include "runtime/shadow/pattern.h"

static void print_checked_module(const char *path, void *count)
{
    dc_print("Checked build: %s", path);
    ++*(size_t *)count;
}

static void print_hidden(enum dc_fate fate, const char *reason)
{
    struct dc_tally tally = dc_contexts_tally(fate);
    dc_print("Not shown, %s: %lu errors from %lu contexts", reason, tally.errors, tally.contexts);
}

uint32_t dc_seed_of_errors(void)
{
    bool came_before_exec = dc_inherited.tallies[DC_FATE_KEPT].errors;
    return came_before_exec ? dc_inherited.seed_of_errors : dc_fill_seed();
}

void dc_summary_print(void)
{
    size_t checked_modules = 0;
    dc_for_each_checked_module(print_checked_module, &checked_modules);
    if (!checked_modules)
        dc_notice("No module was a checked build (defcheck-cc): "
                  "branches and small fields were not checked");
    if (dc_options.baseline)
        print_hidden(DC_FATE_IN_BASELINE, "in the baseline");
    if (dc_options.only_module.count)
        print_hidden(DC_FATE_IN_OTHER_MODULE, "in other modules");

    struct dc_tally kept = dc_contexts_tally(DC_FATE_KEPT);
    struct dc_tally suppressed = dc_contexts_tally(DC_FATE_SUPPRESSED);
    if (kept.errors)
        dc_print("Unset memory holds the same bytes again with --fill-seed=%u",
                 dc_seed_of_errors());
    dc_print("ERROR SUMMARY: %lu errors from %lu contexts (suppressed: %lu from %lu)", kept.errors,
             kept.contexts, suppressed.errors, suppressed.contexts);
}
