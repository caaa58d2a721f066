#include "reporter-link.h"

#include "errors.h"
#include "lifecycle.h"
#include "log.h"
#include "message.h"
#include "profile-link.h"
#include "reporter-rights.h"
#include "session.h"
#include "spawn.h"

#include "runtime/base/private-fd.h"
#include "runtime/modules/modules.h"
#include "runtime/options/options.h"

#include <errno.h>
#include <limits.h>
#include <sys/random.h>
#include <sys/socket.h>

#define MAX_FAILURES 3

struct dc_reporter_state dc_reporter_state;

static struct dc_private_fd reporter;
static bool knows_another_program; /* an ancestor's reporter, which has read that one's modules */
static unsigned failures;
static struct dc_message message;

static void begin_request(enum dc_field_tag request, uint64_t number)
{
    dc_message_clear(&message);
    dc_message_add_number(&message, request, number);
}

static bool await_outcome(int socket, struct dc_outcome *outcome)
{
    struct dc_field field, title;
    struct dc_ledger_entry *entry = NULL;
    do {
        if (!dc_message_receive(socket, &message) || !dc_message_next(&message, &field))
            return false;
        if (field.tag == DC_REPLY_FAILED) {
            failures = MAX_FAILURES;
            dc_reject_file(field.string);
        }
        if (field.tag == DC_REPLY_IDENTITY && dc_message_next(&message, &title))
            entry = dc_ledger_entry_for(field.number, title.string);
        if (field.tag == DC_REPLY_TEXT ||
            (field.tag == DC_REPLY_REPORT && dc_ledger_claim_showing(entry)))
            dc_log_write(field.string);
    } while (field.tag != DC_REPLY_DONE);

    *outcome = (struct dc_outcome){.fate = field.number % DC_FATE_COUNT, .entry = entry};
    while (dc_message_next(&message, &field)) {
        if (field.tag == DC_FIELD_CONTEXT)
            outcome->context = field.number;
        else if (field.tag == DC_FIELD_IS_NEW)
            outcome->is_new = field.number;
        else if (field.tag == DC_FIELD_WAS_PRINTED)
            outcome->was_printed = field.number;
    }
    return true;
}

static bool exchange(int socket, struct dc_outcome *outcome)
{
    return dc_message_send(socket, &message) && await_outcome(socket, outcome);
}

static void add_output_path(enum dc_field_tag tag, const char *pattern)
{
    static char path_buffer[PATH_MAX];
    char error_buffer[512];
    struct dc_text path = DC_TEXT(path_buffer);
    struct dc_text error = DC_TEXT(error_buffer);
    if (!pattern || dc_session_is_silent())
        return;
    if (dc_options_output_path(&path, pattern, &error))
        dc_message_add_string(&message, tag, path.data);
    else
        dc_reject_file(error.data);
}

const char *dc_new_results_pattern(void)
{
    static char buffer[PATH_MAX];
    if (!dc_options.results_dir)
        return NULL;
    /* Machines and containers that share the folder have the same process ids. */
    unsigned long long number = dc_ledger->started;
    DC_SYSCALL(SYS_getrandom, &number, sizeof number, GRND_NONBLOCK);
    struct dc_text pattern = DC_TEXT(buffer);
    dc_text_format(&pattern, "%s/run-%%p-%llu.xml", dc_options.results_dir, number);
    return pattern.data;
}

static void compose_start(void)
{
    begin_request(DC_REQUEST_START, (uint64_t)DC_SYSCALL(SYS_getpid));
    dc_message_add_number(&message, DC_FIELD_PARENT, (uint64_t)DC_SYSCALL(SYS_getppid));
    dc_message_add_string(&message, DC_FIELD_OPTIONS, dc_session_options());
    dc_message_add_string(&message, DC_FIELD_DIRECTORY, dc_options.base_directory);
    dc_message_add_number(&message, DC_FIELD_COLOR, dc_log_wants_color());
    add_output_path(DC_FIELD_XML_PATH, dc_options.xml_file);
    add_output_path(DC_FIELD_RESULTS_PATH, dc_new_results_pattern());
    add_output_path(DC_FIELD_BASELINE_PATH, dc_options.save_baseline);
}

/*
 * Returns a socket to a new reporter, or -1. An ancestor's reporter forks one if it can: that has
 * the files read already, and works whatever rights this process has given up.
 */
static int open_connection(bool *is_spawned)
{
    int ends[2];
    if (failures >= MAX_FAILURES || dc_refused_calls[SYS_sendmsg] ||
        dc_refused_calls[SYS_recvmsg] ||
        dc_failed(DC_SYSCALL(SYS_socketpair, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends)))
        return -1;
    compose_start();
    message.attached_fd = ends[1];
    *is_spawned = !reporter.number || !dc_message_send(reporter.number, &message);
    if (*is_spawned) {
        message.attached_fd = -1;
        int keeper = dc_spawn_reporter(ends[1]);
        if (keeper)
            dc_reporter_state.keeper = keeper;
        if (!dc_message_send(ends[0], &message))
            DC_SYSCALL(SYS_shutdown, ends[0], SHUT_RDWR);
    }
    DC_SYSCALL(SYS_close, ends[1]);
    struct dc_outcome ignored;
    if (await_outcome(ends[0], &ignored))
        return ends[0];
    DC_SYSCALL(SYS_close, ends[0]);
    failures++;
    return -1;
}

static bool has_own_reporter(void)
{
    return reporter.number && !dc_reporter_state.is_inherited;
}

bool dc_reporter_exists(void)
{
    return reporter.number;
}

int dc_reporter_keeper(void)
{
    return dc_reporter_state.keeper;
}

static void announce_exec(void)
{
    struct dc_field reply = {0};
    begin_request(DC_REQUEST_EXEC, 0);
    bool is_alive = dc_message_send(reporter.number, &message);
    while (is_alive && reply.tag != DC_REPLY_AFTER_EXEC)
        is_alive =
            dc_message_receive(reporter.number, &message) && dc_message_next(&message, &reply);
    knows_another_program = false;
}

void dc_reporter_connect(void)
{
    bool is_spawned = false;
    int socket = has_own_reporter() ? -1 : open_connection(&is_spawned);
    if (socket < 0)
        return;
    bool is_held = dc_private_fd_hold(&reporter, socket);
    DC_SYSCALL(SYS_close, socket);
    if (!is_held)
        return;
    dc_reporter_state.is_inherited = false;
    if (knows_another_program)
        announce_exec();
    if (is_spawned)
        dc_reporter_give_first_rights();
}

void dc_reporter_prepare(void)
{
    if (!reporter.number)
        dc_reporter_connect();
}

static void add_stack(dc_stack_id id)
{
    struct dc_stack stack = id ? dc_stack_get(id) : (struct dc_stack){0};
    const struct dc_module *previous = NULL;
    for (size_t i = 0; i < stack.depth; i++) {
        const struct dc_module *module = dc_module_at(stack.frames[i]);
        if (i == 0 || module != previous) {
            dc_message_add_string(&message, DC_FIELD_MODULE, module ? module->path : "");
            dc_message_add_number(&message, DC_FIELD_BIAS, module ? module->bias : 0);
        }
        bool is_own = dc_is_spec_module_code(stack.frames[i]);
        dc_message_add_number(&message, is_own ? DC_FIELD_OWN_FRAME : DC_FIELD_FRAME,
                              stack.frames[i]);
        previous = module;
    }
}

static bool send_report(int socket, const struct dc_report *report, enum dc_report_mode mode,
                        struct dc_outcome *outcome)
{
    begin_request(DC_REQUEST_REPORT, mode);
    dc_message_add_number(&message, DC_FIELD_THREAD, (uint64_t)DC_SYSCALL(SYS_gettid));
    dc_message_add_string(&message, DC_FIELD_KIND, report->kind);
    dc_message_add_string(&message, DC_FIELD_SUPPRESSION_KIND, report->suppression_kind);
    dc_message_add_string(&message, DC_FIELD_SUPPRESSION_DETAIL, report->suppression_detail);
    dc_message_add_string(&message, DC_FIELD_FUNCTION, report->function);
    dc_message_add_number(&message, DC_FIELD_BYTES, report->bytes);
    dc_message_add_number(&message, DC_FIELD_BLOCKS, report->blocks);
    dc_message_add_number(&message, DC_FIELD_NEEDS_DEBUG_DATA, report->needs_debug_data);
    const struct dc_module *origin =
        report->origin_module ? dc_module_at(report->origin_module) : NULL;
    dc_message_add_string(&message, DC_FIELD_ORIGIN_MODULE, origin ? origin->path : NULL);
    for (size_t i = 0; i < report->section_count; i++) {
        dc_message_add_string(&message, DC_FIELD_SECTION, report->sections[i].text);
        add_stack(report->sections[i].stack);
    }
    return exchange(socket, outcome);
}

bool dc_reporter_send(const struct dc_report *report, enum dc_report_mode mode,
                      struct dc_outcome *outcome)
{
    if (!dc_session_is_ours()) {
        /* A vfork child shares our variables but not our descriptors, so it keeps nothing. */
        bool is_spawned;
        int socket = open_connection(&is_spawned);
        bool is_sent = socket >= 0 && send_report(socket, report, mode, outcome);
        DC_SYSCALL(SYS_close, socket);
        return is_sent;
    }
    for (dc_reporter_connect(); has_own_reporter(); dc_reporter_connect()) {
        if (send_report(reporter.number, report, mode, outcome))
            return true;
        dc_private_fd_close(&reporter);
        failures++;
    }
    return false;
}

bool dc_reporter_ask(struct dc_message *request)
{
    dc_reporter_connect();
    return has_own_reporter() && dc_message_send(reporter.number, request) &&
           dc_message_receive(reporter.number, request);
}

static void flush_counts(void)
{
    struct dc_outcome ignored;
    exchange(reporter.number, &ignored);
    begin_request(DC_REQUEST_COUNTS, 0);
}

static void add_count(uint64_t context, unsigned long count)
{
    dc_message_add_number(&message, DC_FIELD_CONTEXT, context);
    dc_message_add_number(&message, DC_FIELD_COUNT, count);
    if (message.length > DC_MAX_MESSAGE / 2)
        flush_counts();
}

static bool send_counts(void)
{
    if (!has_own_reporter() ||
        !(dc_options.xml || dc_options.results_dir || dc_options.show_error_list))
        return false;
    begin_request(DC_REQUEST_COUNTS, 0);
    dc_contexts_take_counts(add_count);
    flush_counts();
    return true;
}

void dc_reporter_finish(void)
{
    if (!send_counts())
        return;
    struct dc_outcome ignored;
    begin_request(DC_REQUEST_FINISH, 0);
    exchange(reporter.number, &ignored);
}

void dc_reporter_hand_over(struct dc_handover *handover)
{
    handover->reporter = dc_reporter_state;
    /* It would look for the next program's modules in the wrong place. */
    handover->reporter_fd = dc_reporter_state.has_other_root ? 0 : reporter.number;
    if (dc_session_is_ours()) {
        send_counts();
    } else {
        handover->reporter.is_inherited = true;
        handover->reporter.keeper = 0;
    }
}

void dc_reporter_take_over(bool has_same_options)
{
    dc_reporter_state.keeper = dc_inherited.reporter.keeper;
    if (!dc_inherited.reporter_fd)
        return;
    if (!has_same_options || reporter.number) {
        DC_SYSCALL(SYS_close, dc_inherited.reporter_fd);
        return;
    }
    dc_private_fd_adopt(&reporter, dc_inherited.reporter_fd);
    dc_reporter_state = dc_inherited.reporter;
    knows_another_program = true;
    if (has_own_reporter())
        announce_exec();
    /* exec may have cost capabilities, and a vfork child tells nobody what it gives up. */
    dc_reporter_share_rights();
}

void dc_reporter_after_fork(void)
{
    dc_reporter_state.is_inherited = true;
    dc_reporter_state.keeper = 0;
}

/* Starts a request that needs no answer but its text, and returns what end_profile_request needs.
 */
static uint64_t begin_profile_request(enum dc_field_tag request, uint64_t number)
{
    uint64_t signal_mask = dc_session_enter();
    dc_reporter_connect();
    begin_request(request, number);
    return signal_mask;
}

static void end_profile_request(uint64_t signal_mask, struct dc_vector *answer)
{
    struct dc_outcome ignored;
    struct dc_vector *diversion = dc_log_diversion;
    dc_log_diversion = answer;
    if (has_own_reporter())
        exchange(reporter.number, &ignored);
    dc_log_diversion = diversion;
    dc_session_leave(signal_mask);
}

void dc_profile_add_stack(uint64_t number, const char *label, dc_stack_id stack)
{
    uint64_t signal_mask = begin_profile_request(DC_REQUEST_PROFILE_STACK, number);
    dc_message_add_string(&message, DC_FIELD_SECTION, label);
    add_stack(stack);
    end_profile_request(signal_mask, NULL);
}

void dc_profile_add_samples(const struct dc_sample *samples, size_t count)
{
    while (count) {
        uint64_t signal_mask = begin_profile_request(DC_REQUEST_PROFILE_SAMPLES, 0);
        for (; count && message.length < DC_MAX_MESSAGE / 2; samples++, count--) {
            const uint64_t numbers[] = {samples->stack, samples->bytes, samples->calls,
                                        samples->nanoseconds};
            for (size_t i = 0; i < DC_COUNT(numbers); i++)
                dc_message_add_number(&message, DC_FIELD_COUNT, numbers[i]);
        }
        end_profile_request(signal_mask, NULL);
    }
}

void dc_profile_end_snapshot(uint64_t time, bool is_peak)
{
    end_profile_request(begin_profile_request(
                            is_peak ? DC_REQUEST_PROFILE_PEAK : DC_REQUEST_PROFILE_SNAPSHOT, time),
                        NULL);
}

void dc_profile_render(enum dc_profile_format format, struct dc_vector *file)
{
    uint64_t signal_mask = begin_profile_request(DC_REQUEST_PROFILE_RENDER, format);
    dc_message_add_number(&message, DC_FIELD_THREAD, (uint64_t)DC_SYSCALL(SYS_getpid));
    dc_message_add_string(&message, DC_FIELD_SECTION, program_invocation_name);
    end_profile_request(signal_mask, file);
}
