/* The way of an error, a warning or a report to the log. */
#include "report.h"

#include "contexts.h"
#include "errors.h"
#include "lifecycle.h"
#include "log.h"
#include "reporter-link.h"
#include "session.h"
#include "wording.h"

#include "runtime/modules/modules.h"
#include "runtime/options/options.h"
#include "runtime/stack/own-stacks.h"

#include <inttypes.h>

/* Suppressions and baselines see this many frames however few are printed. */
#define MIN_ERROR_FRAMES 12

static _Thread_local unsigned times_disabled;

DC_EXPORT void defcheck_on_report(const char *headline);

/* For a debugger's breakpoint. */
__attribute__((noinline)) void defcheck_on_report(const char *headline)
{
    __asm__ volatile("" : : "r"(headline) : "memory");
}

static void add_raw_stack(struct dc_text *text, dc_stack_id id)
{
    struct dc_stack stack = id ? dc_stack_get(id) : (struct dc_stack){0};
    size_t first = 1;
    while (first < stack.depth && dc_is_spec_module_code(stack.frames[first]))
        first++;
    for (size_t i = first; i < stack.depth && i - first < dc_options.num_callers; i++) {
        const struct dc_module *module = dc_module_at(stack.frames[i]);
        dc_text_format(text, "   %s 0x%" PRIXPTR ": ???", i == first ? "at" : "by",
                       stack.frames[i]);
        if (module)
            dc_text_format(text, " (in %s+0x%" PRIxPTR ")", module->path,
                           stack.frames[i] - module->bias);
        dc_text_add(text, "\n");
    }
}

static void print_without_reporter(const struct dc_report *report)
{
    static bool is_explained;
    static char buffer[8192];
    if (!is_explained)
        dc_log_print("Cannot run " DC_REPORTER_NAME
                     ": stacks have no names, nothing is suppressed, and no XML is written");
    is_explained = true;
    struct dc_text text = DC_TEXT(buffer);
    for (size_t i = 0; i < report->section_count; i++) {
        dc_text_format(&text, "%s%s\n", i ? " " : "", report->sections[i].text);
        add_raw_stack(&text, report->sections[i].stack);
    }
    dc_text_add(&text, "\n");
    dc_log_print(text.data);
}

static struct dc_outcome deliver(const struct dc_report *report, enum dc_report_mode mode)
{
    struct dc_outcome outcome;
    if (dc_reporter_send(report, mode, &outcome))
        return outcome;
    bool is_printed = mode != DC_REPORT_JUDGE;
    if (is_printed)
        print_without_reporter(report);
    return (struct dc_outcome){DC_FATE_KEPT, .is_new = true, .was_printed = is_printed};
}

static void react(const struct dc_report *report, const struct dc_outcome *outcome, bool is_error)
{
    if (outcome->was_printed)
        defcheck_on_report(report->sections[0].text);
    if (is_error && outcome->fate == DC_FATE_KEPT && dc_options.exit_on_first_error) {
        dc_notice("Exit program on first error (--exit-on-first-error=yes)");
        DC_SYSCALL(SYS_exit_group, dc_reports_finish((int)dc_options.error_exitcode));
    }
}

static enum dc_fate process(const struct dc_report *report, enum dc_report_mode mode, bool is_error)
{
    uint64_t signal_mask = dc_session_enter();
    struct dc_outcome outcome = deliver(report, mode);
    outcome.is_new |= mode == DC_REPORT_JUDGE;
    if (is_error)
        dc_contexts_add(outcome.context, &outcome);
    dc_session_leave(signal_mask);
    /* The reports of a leak search come all at once, and most often at exit. */
    react(report, &outcome, is_error && mode == DC_REPORT_PRINT_IF_NEW);
    return outcome.fate;
}

enum dc_fate dc_report_judge(const struct dc_report *report, bool is_error)
{
    bool can_be_hidden =
        dc_options.suppressions.count || dc_options.baseline || dc_options.only_module.count;
    return can_be_hidden || is_error ? process(report, DC_REPORT_JUDGE, is_error) : DC_FATE_KEPT;
}

enum dc_fate dc_report_submit(const struct dc_report *report, bool is_error)
{
    return process(report, DC_REPORT_PRINT, is_error);
}

void dc_report_submit_once(const struct dc_report *report)
{
    if (!times_disabled && dc_options.checking)
        process(report, DC_REPORT_PRINT_IF_NEW, true);
}

__attribute__((noinline)) static void report_first(const struct dc_error *error, dc_stack_id stack,
                                                   uint64_t key)
{
    struct dc_worded_error worded;
    dc_word_error(&worded, error, stack);
    uint64_t signal_mask = dc_session_enter();
    struct dc_outcome outcome;
    /* Another thread may have got here first. */
    bool is_repeat = dc_contexts_count_repeat(key);
    if (!is_repeat) {
        outcome = deliver(&worded.report, DC_REPORT_PRINT_IF_NEW);
        dc_contexts_add(key, &outcome);
    }
    dc_session_leave(signal_mask);
    if (!is_repeat)
        react(&worded.report, &outcome, true);
}

static bool is_about_undefined_values(enum dc_error_kind kind)
{
    return kind == DC_ERROR_PARAM_UNDEFINED || kind == DC_ERROR_PARAM_VALUE ||
           kind == DC_ERROR_CONDITION || kind == DC_ERROR_VALUE ||
           kind == DC_ERROR_CLIENT_UNDEFINED;
}

static long count_error(void *argument, struct dc_own_stack *own_stack)
{
    (void)own_stack;
    const struct dc_error *error = argument;
    dc_stack_id stack = error->stack;
    if (!stack)
        stack = dc_stack_capture(dc_max(dc_options.num_callers, MIN_ERROR_FRAMES));
    uint64_t key = dc_hash_text(error->param ? error->param : "");
    key = dc_hash_more(dc_hash_more(key, error->kind), stack);
    key = dc_hash_more(key, error->block ? error->block->allocated : 0);
    key = dc_hash_more(key, dc_modules_generation());
    if (!dc_contexts_count_repeat(key))
        report_first(error, stack, key);
    return 0;
}

void dc_report_error(const struct dc_error *error)
{
    if (!times_disabled && dc_options.checking &&
        (dc_options.undef_value_errors || !is_about_undefined_values(error->kind)))
        dc_on_own_stack(count_error, (void *)error);
}

unsigned long dc_error_count(void)
{
    return dc_contexts_tally(DC_FATE_KEPT).errors;
}

void dc_reports_disable(void)
{
    times_disabled++;
}

void dc_reports_enable(void)
{
    if (times_disabled)
        times_disabled--;
}

void dc_warn(const char *text)
{
    char buffer[2048];
    struct dc_text warning = DC_TEXT(buffer);
    struct dc_report report = {0};
    dc_text_format(&warning, "Warning: %s", text);
    dc_report_add(&report, warning.data, dc_stack_capture(dc_options.num_callers));
    dc_report_submit(&report, false);
}
