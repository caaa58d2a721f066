/* The launcher: checks the options and the program, then runs it with the runtime preloaded. */
#include "launcher.h"

#include "runtime/options/options.h"
#include "runtime/process/handover.h"
#include "runtime/process/program-file.h"

#include <errno.h>
#include <error.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOR_MEMCHECK "--memcheck:"

static char words_buffer[DC_MAX_OPTIONS_LENGTH];
static char mistake_buffer[1024];

char *dc_format(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    if (length < 0)
        error(EXIT_FAILURE, ENOMEM, "cannot start");
    return string;
}

static _Noreturn void finish_printing(void)
{
    if (fflush(stdout) != 0)
        error(EXIT_FAILURE, errno, "cannot write");
    exit(EXIT_SUCCESS);
}

static _Noreturn void print_help(void)
{
    puts("usage: defcheck [OPTIONS] PROGRAM [ARGUMENTS]\n\n"
         "Runs PROGRAM and reports the uninitialised bytes that it hands to the kernel.\n"
         "Build it with defcheck-cc to check its stack variables and branches too.\n\n"
         "Options, with their defaults in brackets, are also read from " DC_OPTIONS_VARIABLE ":");
    for (const struct dc_option *option = dc_option_table; option->name; option++) {
        if (!option->help)
            continue;
        printf("  %s%s%s\n      %s\n", option->name, option->values ? "=" : "",
               option->values ? option->values : "", option->help);
    }
    puts("  --help\n      print this text (also -h)\n  --version\n      print the version");
    finish_printing();
}

static bool is_for_other_tool(const char *word)
{
    return dc_starts_with(word, "--") && word[strcspn(word, ":=")] == ':';
}

bool dc_take_option(struct dc_text *words, const char *word, struct dc_text *mistake)
{
    if (dc_starts_with(word, FOR_MEMCHECK))
        word = dc_format("--%s", word + strlen(FOR_MEMCHECK));
    if (is_for_other_tool(word))
        return true;
    if (!dc_options_apply(word, mistake))
        return false;
    const char *reason = dc_options_why_unmet(word);
    if (reason)
        error(0, 0, "%s has no effect: %s", word, reason);
    dc_options_quote(words, word);
    return true;
}

static void add_option(struct dc_text *words, const char *word)
{
    struct dc_text mistake = DC_TEXT(mistake_buffer);
    if (!dc_take_option(words, word, &mistake))
        error(EXIT_FAILURE, 0, "%s", mistake.data);
}

static bool wants_command_line_only(char **arguments)
{
    for (; *arguments && **arguments == '-' && strcmp(*arguments, "--") != 0; arguments++)
        if (strcmp(*arguments, "--command-line-only=yes") == 0)
            return true;
    return false;
}

static void settle_destinations(struct dc_text *words)
{
    if (dc_options.log_socket)
        add_option(words,
                   dc_format("--log-fd=%d", dc_connect("--log-socket", dc_options.log_socket)));
    if (dc_options.xml_socket)
        add_option(words,
                   dc_format("--xml-fd=%d", dc_connect("--xml-socket", dc_options.xml_socket)));
    if (!dc_options.log_file && dc_options.log_fd != STDERR_FILENO)
        add_option(words,
                   dc_format("--log-fd-identity=%zu", dc_file_identity((int)dc_options.log_fd)));
}

/* Collects the options for the runtime in `words`, and returns the command that follows them. */
static char **read_options(char **arguments, struct dc_text *words)
{
    if (!wants_command_line_only(arguments))
        dc_read_valgrinds_defaults(words);
    struct dc_text mistake = DC_TEXT(mistake_buffer);
    const char *inherited = getenv(DC_OPTIONS_VARIABLE);
    if (inherited && !dc_options_apply_all(dc_format("%s", inherited), &mistake))
        error(EXIT_FAILURE, 0, "in " DC_OPTIONS_VARIABLE ": %s", mistake.data);
    if (inherited)
        dc_text_format(words, " %s", inherited);

    const char *directory = realpath(".", NULL);
    add_option(words, dc_format("--base-directory=%s", directory ? directory : "."));
    add_option(words, dc_format("--launched-pid=%d", getpid()));
    if (inherited)
        add_option(words, dc_format("--users-options=%zu", dc_options_hash(inherited)));
    while (*arguments && **arguments == '-') {
        const char *word = *arguments++;
        if (strcmp(word, "--") == 0)
            break;
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            print_help();
        if (strcmp(word, "--version") == 0) {
            puts("defcheck " PACKAGE_VERSION);
            finish_printing();
        }
        add_option(words, word);
    }
    settle_destinations(words);
    if (words->overflowed)
        error(EXIT_FAILURE, 0, "the options are longer than %d bytes", DC_MAX_OPTIONS_LENGTH);
    if (!dc_options_complete(&mistake))
        error(EXIT_FAILURE, 0, "%s", mistake.data);
    if (!*arguments)
        error(EXIT_FAILURE, 0, "no program to run; see defcheck --help");
    return arguments;
}

static const char *find_runtime_folder(void)
{
    char *self = realpath("/proc/self/exe", NULL);
    if (!self)
        error(EXIT_FAILURE, errno, "cannot find where defcheck is installed: /proc/self/exe");
    const char *folder = dc_format("%s/lib/defcheck/" DEFCHECK_ABI, dirname(dirname(self)));
    if (access(dc_format("%s/" DC_RUNTIME_NAME, folder), R_OK) != 0)
        error(EXIT_FAILURE, errno, "%s/" DC_RUNTIME_NAME, folder);
    return folder;
}

/* The variables that the runtime takes out of the environment. */
static unsigned hidden_variables;

static void prepend_to_variable(const char *name, const char *entry)
{
    const char *rest = getenv(name);
    setenv(name, rest ? dc_format("%s:%s", entry, rest) : entry, 1);
    hidden_variables += !rest;
}

static void pass_options(const char *words)
{
    setenv(DC_RUN_VARIABLE, words, 1);
    hidden_variables += getenv(DC_HANDOVER_VARIABLE) ? 2 : 1;
    if (hidden_variables % 2)
        setenv(DC_PADDING_VARIABLE, "", 1);
    else
        unsetenv(DC_PADDING_VARIABLE);
}

static void preload_runtime(const char *folder)
{
    /* The dynamic linker cuts LD_PRELOAD at colons and spaces, and has no escape for either. */
    if (strchr(folder, ':'))
        error(EXIT_FAILURE, 0, "cannot preload from %s: move it to a path with no colon", folder);
    bool has_space = strchr(folder, ' ');
    if (has_space)
        prepend_to_variable("LD_LIBRARY_PATH", folder);
    prepend_to_variable("LD_PRELOAD",
                        has_space ? DC_RUNTIME_NAME : dc_format("%s/" DC_RUNTIME_NAME, folder));
}

int main(int count, char **arguments)
{
    program_invocation_name = "defcheck";
    struct dc_text words = DC_TEXT(words_buffer);
    char **command = read_options(arguments + (count > 0), &words);
    const char *program = dc_resolve_program(*command);
    const char *folder = find_runtime_folder();
    dc_check_input_files(folder, words.data);
    dc_empty_output_files();
    dc_enlarge_stack();
    preload_runtime(folder);
    pass_options(words.data);
    /* With a slash in the path, this differs from execv only in giving a bare script to sh. */
    execvp(program, command);
    error(DC_EXIT_CANNOT_RUN, errno, "cannot run %s", program);
}
