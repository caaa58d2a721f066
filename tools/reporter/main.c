/*
 * The reporter does what cannot be done inside malloc or a signal handler: it reads debug data,
 * matches suppressions and writes XML. The runtime starts it; see runtime/errors/protocol.h.
 */
#include "baseline.h"
#include "held-files.h"
#include "profile.h"
#include "rights.h"
#include "text-output.h"
#include "triage.h"
#include "variables.h"
#include "xml-output.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <unistd.h>

static int program_socket = -1;
static bool is_forked;
static bool shares_xml_stream;
static struct dc_shared_file *const outputs[] = {&dc_xml_file, &dc_results_file,
                                                 &dc_saved_baseline};
static struct dc_message request;
static struct dc_message reply;

static void send_string(enum dc_field_tag tag, const char *string)
{
    dc_message_clear(&reply);
    dc_message_add_string(&reply, tag, string);
    dc_message_send(program_socket, &reply);
}

void dc_reject(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *mistake = xvasprintf(format, arguments);
    va_end(arguments);
    if (program_socket >= 0)
        send_string(DC_REPLY_FAILED, mistake);
    else
        fprintf(stderr, "defcheck: %s\n", mistake);
    exit(EXIT_FAILURE);
}

void dc_remark(const char *text)
{
    /* The launcher's check of the files comes once, where every process of a run reads them. */
    if (program_socket < 0 && !dc_options.quiet)
        fprintf(stderr, "defcheck: %s\n", text);
}

static void send_text(enum dc_field_tag tag, struct dc_buffer *buffer)
{
    const char *text = dc_buffer_close(buffer);
    size_t length = buffer->length;
    while (length) {
        size_t taken = dc_min(length, DC_MAX_MESSAGE / 2);
        const char *last_end = memrchr(text, '\n', taken);
        taken = last_end ? (size_t)(last_end + 1 - text) : taken;
        char *lines = xstrndup(text, taken);
        send_string(tag, lines);
        free(lines);
        text += taken;
        length -= taken;
    }
    free(buffer->data);
}

static void send_outcome(const struct dc_outcome *outcome)
{
    dc_message_clear(&reply);
    dc_message_add_number(&reply, DC_REPLY_DONE, outcome->fate);
    dc_message_add_number(&reply, DC_FIELD_CONTEXT, outcome->context);
    dc_message_add_number(&reply, DC_FIELD_IS_NEW, outcome->is_new);
    dc_message_add_number(&reply, DC_FIELD_WAS_PRINTED, outcome->was_printed);
    dc_message_send(program_socket, &reply);
}

static void load_options(const char *words, const char *directory)
{
    char buffer[1024];
    struct dc_text mistake = DC_TEXT(buffer);
    if (!dc_options_apply_all(xstrdup(words), &mistake) || !dc_options_complete(&mistake))
        dc_reject("%s", mistake.data);
    if (directory)
        dc_options.base_directory = xstrdup(directory);
    for (size_t i = 0; i < dc_options.suppressions.count; i++)
        dc_suppressions_load(dc_options.suppressions.items[i]);
    if (dc_options.baseline)
        dc_baseline_load(dc_options.baseline);
}

static bool is_kept(int fd)
{
    for (size_t i = 0; i < DC_COUNT(outputs); i++)
        if (outputs[i]->path && outputs[i]->fd == fd)
            return true;
    return fd == program_socket;
}

/* Holding the program's files, folder or terminal would change what its peers see. */
static void let_go_of_inheritance(void)
{
    int highest = program_socket;
    for (size_t i = 0; i < DC_COUNT(outputs); i++)
        if (outputs[i]->path && outputs[i]->fd > highest)
            highest = outputs[i]->fd;
    closefrom(highest + 1);
    for (int fd = 0; fd <= highest; fd++)
        if (!is_kept(fd))
            close(fd);
    for (int fd = 0; fd >= 0 && fd < STDERR_FILENO;)
        fd = open("/dev/null", O_RDWR);
    if (chdir("/") != 0)
        perror("/");
}

static void require_writable(const struct dc_shared_file *file)
{
    if (file->failure)
        dc_reject("cannot write %s: %s", file->path, strerror(file->failure));
}

static void start(uint64_t pid)
{
    struct dc_field fields[DC_FIELD_COUNT] = {[DC_FIELD_OPTIONS].string = ""};
    for (struct dc_field field; dc_message_next(&request, &field);)
        if (field.tag < DC_COUNT(fields))
            fields[field.tag] = field;
    if (!is_forked)
        load_options(fields[DC_FIELD_OPTIONS].string, fields[DC_FIELD_DIRECTORY].string);
    const char *xml_path = fields[DC_FIELD_XML_PATH].string;
    shares_xml_stream = xml_path && dc_xml_file.path && strcmp(xml_path, dc_xml_file.path) == 0;
    dc_text_output_start(pid, fields[DC_FIELD_COLOR].number);
    dc_triage_start();
    dc_xml_start(xml_path, fields[DC_FIELD_RESULTS_PATH].string, pid,
                 fields[DC_FIELD_PARENT].number);
    dc_baseline_start(fields[DC_FIELD_BASELINE_PATH].string);
    if (!is_forked && (!dc_options.launched_pid || dc_options.launched_pid == pid)) {
        dc_results_begin();
        for (size_t i = 0; i < DC_COUNT(outputs); i++)
            require_writable(outputs[i]);
    }
    if (!is_forked)
        let_go_of_inheritance();
}

/* True in a copy of the reporter that now serves the program's child. */
static bool fork_for(int child_socket)
{
    if (fork() != 0) {
        close(child_socket);
        return false;
    }
    close(program_socket);
    program_socket = child_socket;
    is_forked = true;
    return true;
}

static void send_identity(const struct dc_finding *finding, enum dc_fate fate)
{
    char *title = dc_finding_title(finding);
    dc_message_clear(&reply);
    dc_message_add_number(&reply, DC_REPLY_IDENTITY, dc_hash_more(dc_finding_key(finding), fate));
    dc_message_add_string(&reply, DC_FIELD_SECTION, title);
    dc_message_send(program_socket, &reply);
    free(title);
}

static struct dc_outcome take_report(enum dc_report_mode mode)
{
    struct dc_finding finding;
    struct dc_buffer text;
    dc_finding_decode(&finding, &request);
    struct dc_outcome outcome = dc_triage(&finding, mode, dc_buffer_open(&text));
    send_identity(&finding, outcome.fate);
    send_text(DC_REPLY_REPORT, &text);
    dc_finding_release(&finding);
    return outcome;
}

static void take_counts(void)
{
    struct dc_field context;
    struct dc_field count;
    while (dc_message_next(&request, &context) && dc_message_next(&request, &count))
        dc_triage_count(context.number, count.number);
}

static void close_xml(void)
{
    if (!shares_xml_stream && !dc_xml_file.is_seekable)
        dc_shared_file_close(&dc_xml_file);
}

/* These requests have one reply each, and add nothing to the log. */
static bool answer_briefly(const struct dc_field *subject)
{
    dc_message_clear(&reply);
    if (subject->tag == DC_REQUEST_VARIABLE) {
        dc_variables_answer(subject, &request, &reply);
    } else if (subject->tag == DC_REQUEST_MAP) {
        dc_variables_draw(subject, &request, &reply);
    } else if (subject->tag == DC_REQUEST_RIGHTS) {
        dc_message_add_number(&reply, DC_REPLY_DONE, dc_rights_follow(subject, &request));
    } else if (subject->tag == DC_REQUEST_OPEN) {
        reply.attached_fd = dc_open_output(subject->string, O_WRONLY | O_APPEND);
        dc_message_add_number(&reply, DC_REPLY_DONE, reply.attached_fd < 0 ? errno : 0);
    } else if (subject->tag == DC_REQUEST_EXEC) {
        dc_release_modules();
        dc_symbols_forget();
        dc_message_add_number(&reply, DC_REPLY_AFTER_EXEC, 0);
    } else {
        return false;
    }
    dc_message_send(program_socket, &reply);
    if (reply.attached_fd >= 0)
        close(reply.attached_fd);
    return true;
}

static void answer(const struct dc_field *subject)
{
    if (answer_briefly(subject))
        return;
    struct dc_buffer text;
    FILE *log = dc_buffer_open(&text);
    struct dc_outcome outcome = {0};
    if (subject->tag == DC_REQUEST_START)
        start(subject->number);
    else if (subject->tag == DC_REQUEST_REPORT)
        outcome = take_report((enum dc_report_mode)subject->number);
    else if (subject->tag == DC_REQUEST_COUNTS)
        take_counts();
    else if (subject->tag == DC_REQUEST_FINISH)
        dc_triage_finish(log);
    else
        dc_profile_take(subject, &request, log);
    for (size_t i = 0; i < DC_COUNT(outputs); i++)
        dc_shared_file_admit_failure(outputs[i], log);
    if (subject->tag == DC_REQUEST_FINISH)
        close_xml();
    send_text(DC_REPLY_TEXT, &text);
    send_outcome(&outcome);
}

static void serve(void)
{
    signal(SIGCHLD, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    struct dc_field subject;
    dc_rights_start();
    while (dc_message_receive(program_socket, &request) && dc_message_next(&request, &subject)) {
        bool is_for_child = subject.tag == DC_REQUEST_START && request.attached_fd >= 0;
        if (!is_for_child || fork_for(request.attached_fd))
            answer(&subject);
        if (!is_for_child && request.attached_fd >= 0)
            close(request.attached_fd);
    }
    close_xml();
}

int main(int count, char **arguments)
{
    clearenv();
    if (count == 3 && strcmp(arguments[1], "--check") == 0) {
        load_options(arguments[2], NULL);
    } else if (count == 3 && strcmp(arguments[1], "--serve") == 0) {
        program_socket = (int)strtol(arguments[2], NULL, 10);
        serve();
    } else {
        dc_reject(DC_REPORTER_NAME " is only for defcheck's own use");
    }
    return EXIT_SUCCESS;
}
