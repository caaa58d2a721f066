/* Applies options to dc_options, as the table describes them. */
#include "options.h"

#include <limits.h>
#include <string.h>

#define WHITE_SPACE " \t\r\n"

static const struct dc_option *find_option(const char *name, size_t length)
{
    const struct dc_option *tables[] = {dc_option_table, dc_valgrind_option_table};
    for (size_t i = 0; i < DC_COUNT(tables); i++)
        for (const struct dc_option *option = tables[i]; option->name; option++)
            if (strncmp(option->name, name, length) == 0 && !option->name[length])
                return option;
    return NULL;
}

static int find_choice(const char *choices, const char *value)
{
    for (int position = 0;; position++) {
        size_t length = strcspn(choices, "|");
        if (strncmp(choices, value, length) == 0 && !value[length])
            return position;
        if (!choices[length])
            return -1;
        choices += length + 1;
    }
}

static bool set_number(const struct dc_option *option, const char *value, struct dc_text *error)
{
    size_t number = 0;
    const char *digit = value;
    while (*digit >= '0' && *digit <= '9' && !__builtin_mul_overflow(number, 10, &number) &&
           !__builtin_add_overflow(number, *digit - '0', &number))
        digit++;
    if (*digit || number < option->least || number > option->most) {
        dc_text_format(error, "%s takes a number from %zu to %zu, not '%s'", option->name,
                       option->least, option->most, value);
        return false;
    }
    *(size_t *)option->field = number;
    return true;
}

static bool set_choice(const struct dc_option *option, const char *value, struct dc_text *error)
{
    int position = find_choice(option->values, value);
    if (position < 0) {
        dc_text_format(error, "%s=%s is not supported: %s takes %s", option->name, value,
                       option->name, option->values);
        return false;
    }
    if (option->type == DC_OPTION_BOOL)
        *(bool *)option->field = position != DC_NO;
    else if (option->type == DC_OPTION_CHOICE)
        *(int *)option->field = position;
    return true;
}

static bool set_members(const struct dc_option *option, const char *value, struct dc_text *error)
{
    unsigned members = strcmp(value, "all") == 0 ? UINT_MAX : 0;
    bool is_list = !members && strcmp(value, "none") != 0;
    for (const char *rest = value; is_list; rest += strcspn(rest, ",") + 1) {
        char buffer[32];
        struct dc_text member = DC_TEXT(buffer);
        dc_text_add_bytes(&member, rest, strcspn(rest, ","));
        int position = find_choice(option->values, member.data);
        if (position < 0) {
            dc_text_format(error, "%s takes all, none or a list with commas of %s, not '%s'",
                           option->name, option->values, value);
            return false;
        }
        members |= 1U << position;
        is_list = strchr(rest, ',');
    }
    *(unsigned *)option->field = members;
    return true;
}

static bool add_to_list(const struct dc_option *option, const char *value, struct dc_text *error)
{
    struct dc_option_list *list = option->field;
    if (list->count == DC_COUNT(list->items)) {
        dc_text_format(error, "%s can be given at most %zu times", option->name, list->count);
        return false;
    }
    list->items[list->count++] = value;
    return true;
}

/* Of the ways to say where the log or the XML goes, the last one holds. */
static void forget_other_destinations(const void *field)
{
    struct dc_options *options = &dc_options;
    if (field == &options->log_fd || field == &options->log_file || field == &options->log_socket) {
        options->log_file = options->log_socket = NULL;
        options->log_fd_identity = 0;
    }
    if (field == &options->xml_fd || field == &options->xml_file || field == &options->xml_socket) {
        options->xml_file = options->xml_socket = NULL;
        options->xml_fd = 0;
    }
}

static bool set_value(const struct dc_option *option, const char *value, struct dc_text *error)
{
    forget_other_destinations(option->field);
    switch (option->type) {
    case DC_OPTION_NUMBER:
        return set_number(option, value, error);
    case DC_OPTION_TEXT:
        *(const char **)option->field = value;
        return true;
    case DC_OPTION_SET:
        return set_members(option, value, error);
    case DC_OPTION_LIST:
        return add_to_list(option, value, error);
    default: {
        bool takes_anything = option->values[0] >= 'A' && option->values[0] <= 'Z';
        return takes_anything || set_choice(option, value, error);
    }
    }
}

bool dc_options_apply(const char *word, struct dc_text *error)
{
    size_t name_length = strcspn(word, "=");
    const char *value = word[name_length] ? word + name_length + 1 : NULL;
    const struct dc_option *option = find_option(word, name_length);
    if (!option) {
        dc_text_format(error, "unknown option %.*s; see defcheck --help", (int)name_length, word);
    } else if (option->values) {
        if (value && (*value || option->may_be_empty))
            return set_value(option, value, error);
        dc_text_format(error, "%s needs a value: %s=%s", option->name, option->name,
                       option->values);
    } else if (value) {
        dc_text_format(error, "%s takes no value", option->name);
    } else {
        if (option->type == DC_OPTION_FLAG)
            *(bool *)option->field = true;
        return true;
    }
    return false;
}

const char *dc_options_why_unmet(const char *word)
{
    size_t name_length = strcspn(word, "=");
    const struct dc_option *option = find_option(word, name_length);
    bool is_unmet = option && option->alike && word[name_length] &&
                    find_choice(option->alike, word + name_length + 1) < 0;
    return is_unmet ? option->help : NULL;
}

/* Unquotes and terminates the word in place. Returns what follows, or NULL if a quote is open. */
static char *cut_word(char *word)
{
    char quote = '\0';
    char *to = word;
    char *from = word;
    for (; *from && (quote || !strchr(WHITE_SPACE, *from)); from++) {
        if (*from == '\\' && from[1])
            *to++ = *++from;
        else if (*from == quote)
            quote = '\0';
        else if (!quote && (*from == '"' || *from == '\''))
            quote = *from;
        else
            *to++ = *from;
    }
    char *rest = *from ? from + 1 : from;
    *to = '\0';
    return quote ? NULL : rest;
}

char *dc_options_next_word(char **rest, struct dc_text *error)
{
    char *word = *rest + strspn(*rest, WHITE_SPACE);
    if (!*word)
        return NULL;
    *rest = cut_word(word);
    if (!*rest)
        dc_text_format(error, "a quote is not closed in %s", word);
    return *rest ? word : NULL;
}

bool dc_options_apply_all(char *words, struct dc_text *error)
{
    for (const char *word; (word = dc_options_next_word(&words, error));)
        if (!dc_options_apply(word, error))
            return false;
    return words != NULL;
}

void dc_options_quote(struct dc_text *words, const char *word)
{
    if (words->length)
        dc_text_add(words, " ");
    for (; *word; word++)
        dc_text_format(words, "%s%c", strchr(WHITE_SPACE "\\\"'", *word) ? "\\" : "", *word);
}

static void show_leaks_if(int choice, unsigned kinds)
{
    if (choice == DC_YES)
        dc_options.show_leak_kinds |= kinds;
    else if (choice == DC_NO)
        dc_options.show_leak_kinds &= ~kinds;
}

bool dc_options_complete(struct dc_text *error)
{
    show_leaks_if(dc_options.show_reachable, 1 << DC_LEAK_INDIRECT | 1 << DC_LEAK_REACHABLE);
    show_leaks_if(dc_options.show_possibly_lost, 1 << DC_LEAK_POSSIBLE);
    dc_options.num_callers = dc_min(dc_options.num_callers, DC_MAX_FRAMES);
    if (dc_options.leak_check == DC_NOT_GIVEN)
        dc_options.leak_check = dc_options.xml ? DC_LEAK_FULL : DC_NO;
    if (dc_options.xml_fd) {
        static char buffer[32];
        struct dc_text path = DC_TEXT(buffer);
        dc_text_format(&path, DC_DESCRIPTOR_FOLDER "%zu", dc_options.xml_fd);
        dc_options.xml_file = path.data;
    }
    if (dc_options.log_socket || dc_options.xml_socket)
        dc_text_add(error, "only the defcheck command can connect to a socket");
    else if (dc_options.xml && !dc_options.xml_file)
        dc_text_add(error, "--xml=yes needs --xml-file=FILE, --xml-fd or --xml-socket");
    else if (dc_options.xml_file && !dc_options.xml)
        dc_text_add(error, "--xml-file needs --xml=yes, as --xml-fd and --xml-socket do");
    else if (dc_options.exit_on_first_error && !dc_options.error_exitcode)
        dc_text_add(error, "--exit-on-first-error=yes needs --error-exitcode=N, with N above 0");
    else
        return true;
    return false;
}
