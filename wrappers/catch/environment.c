/*
 * What the launcher adds to the environment. The program sees none of it, so its children get the
 * environment that it gives them; with --trace-children=yes it is put back at each exec.
 */
#include "environment.h"
#include "catch.h"

#include "internal/options.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

enum {
    PRELOAD,
    LIBRARY_PATH,
    OPTIONS,
    VARIABLES,
};

static struct variable {
    const char *prefix;
    bool is_list;     /* we add one word to the program's; otherwise the program's value wins */
    const char *ours; /* NULL if the variable is not needed */
} variables[VARIABLES] = {
    [PRELOAD] = {"LD_PRELOAD=", true, NULL},
    [LIBRARY_PATH] = {"LD_LIBRARY_PATH=", true, NULL},
    [OPTIONS] = {DC_OPTIONS_VARIABLE "=", false, NULL},
};

/* The value, if `entry` sets the variable. The entry may be a wild pointer. */
static const char *value_in(const char *entry, const struct variable *variable)
{
    char letter = 0;
    for (const char *wanted = variable->prefix; *wanted; entry++, wanted++)
        if (!dc_read_safely(&letter, (uintptr_t)entry, 1) || letter != *wanted)
            return NULL;
    return entry;
}

static char **find_entry(const struct variable *variable)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, variable->prefix, strlen(variable->prefix)) == 0)
            return entry;
    return NULL;
}

static const char *find_word(const char *list, const char *word)
{
    for (const char *found = list; (found = strstr(found, word)); found++)
        if ((found == list || strchr(": ", found[-1])) && strchr(": ", found[strlen(word)]))
            return found;
    return NULL;
}

/* Programs that set their title overwrite the original strings. */
static char *copy_of(const char *text, size_t length)
{
    char *copy = dc_allocate_forever(length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

/* Not unsetenv: a shell defines its own, which does not work before its main. */
static void remove_entry(char **entry)
{
    for (; *entry; entry++)
        entry[0] = entry[1];
}

/* False if the variable held nothing of ours. */
static bool hide(const struct variable *variable)
{
    char **entry = variable->ours ? find_entry(variable) : NULL;
    if (!entry)
        return false;
    const char *value = *entry + strlen(variable->prefix);
    if (strcmp(value, variable->ours) == 0) {
        remove_entry(entry);
        return true;
    }
    const char *word = find_word(value, variable->ours);
    char *rest = word ? copy_of(*entry, strlen(*entry)) : NULL;
    if (!rest)
        return false;
    const char *after = word + strlen(variable->ours);
    stpcpy(rest + (word - *entry) - (*after ? 0 : 1), *after ? after + 1 : "");
    *entry = rest;
    return true;
}

static void note_our_values(void)
{
    Dl_info library;
    if (!dladdr(dc_exempt_start, &library))
        return;
    const char *path = library.dli_fname;
    const char *last_slash = strrchr(path, '/');
    variables[PRELOAD].ours = path;
    /* LD_PRELOAD cannot hold a space, but the search path can. */
    if (last_slash && strchr(path, ' ')) {
        variables[PRELOAD].ours = last_slash + 1;
        variables[LIBRARY_PATH].ours = copy_of(path, last_slash - path);
    }
    char **options = find_entry(&variables[OPTIONS]);
    if (options) {
        const char *value = *options + strlen(variables[OPTIONS].prefix);
        variables[OPTIONS].ours = copy_of(value, strlen(value));
    }
}

void dc_environment_start(void)
{
    note_our_values();
    /* Without a trap, the exec inside system() and popen() goes unseen and must inherit them. */
    if (dc_options.trace_children && !dc_libc_is_trapped())
        return;
    /* A checked program that runs by itself has no preload, and its options are the user's. */
    if (hide(&variables[PRELOAD])) {
        hide(&variables[LIBRARY_PATH]);
        hide(&variables[OPTIONS]);
    }
}

/* An environment that the program gave to exec. */
struct survey {
    size_t count;
    const char *values[VARIABLES];
    size_t positions[VARIABLES];
};

/* False if the array cannot be read, which is for the kernel to say. */
static bool take_survey(char *const *given, struct survey *survey)
{
    for (const char *entry = NULL; given; survey->count++) {
        if (!dc_read_safely((void *)&entry, (uintptr_t)&given[survey->count], sizeof entry))
            return false;
        if (!entry)
            break;
        for (size_t i = 0; i < VARIABLES; i++) {
            const char *value = value_in(entry, &variables[i]);
            if (value) {
                survey->values[i] = value;
                survey->positions[i] = survey->count;
            }
        }
    }
    return true;
}

/* The bytes that the variable's new entry takes; 0 if the program's entry will do. */
static size_t entry_size(const struct variable *variable, const char *value)
{
    if (!variable->ours || (value && (!variable->is_list || find_word(value, variable->ours))))
        return 0;
    return strlen(variable->prefix) + strlen(variable->ours) + (value ? strlen(value) : 0) +
           sizeof ":";
}

char *const *dc_environment_for_child(char *const *given)
{
    struct survey survey = {0};
    if (!dc_options.trace_children || !take_survey(given, &survey))
        return given;
    size_t slots = survey.count + VARIABLES + 1;
    size_t size = slots * sizeof(char *);
    for (size_t i = 0; i < VARIABLES; i++)
        size += entry_size(&variables[i], survey.values[i]);
    char **entries = (char **)dc_pages_map(size);
    if (!entries)
        return given;
    dc_environment_release();
    dc_thread.exec_scratch = (void *)entries;
    dc_thread.exec_scratch_size = size;

    for (size_t i = 0; i < survey.count; i++)
        entries[i] = given[i];
    char *text = (char *)(entries + slots);
    for (size_t i = 0; i < VARIABLES; i++) {
        const char *value = survey.values[i];
        if (!entry_size(&variables[i], value))
            continue;
        entries[value ? survey.positions[i] : survey.count++] = text;
        text = stpcpy(stpcpy(text, variables[i].prefix), variables[i].ours);
        text = (value && *value ? stpcpy(stpcpy(text, ":"), value) : text) + 1;
    }
    return entries;
}

void dc_environment_release(void)
{
    if (dc_thread.exec_scratch)
        dc_pages_unmap(dc_thread.exec_scratch, dc_thread.exec_scratch_size);
    dc_thread.exec_scratch = NULL;
}
