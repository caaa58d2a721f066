/*
 * The launcher's two variables. The program sees neither, so its children get the environment
 * that it gives them; with --trace-children=yes both are put back at each exec.
 */
#include "catch.h"

#include "internal/options.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#define PRELOAD "LD_PRELOAD="
#define OPTIONS DC_OPTIONS_VARIABLE "="
#define LIBRARY_NAME "/libdefcheck.so"
#define PRELOAD_SEPARATORS ": "

static const char *library_path;
static char *options_entry; /* with its name */

static char **find_entry(const char *prefix)
{
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, prefix, strlen(prefix)) == 0)
            return entry;
    return NULL;
}

/* Not unsetenv: a shell defines its own, which does not work before its main. */
static void remove_entry(char **entry)
{
    for (; *entry; entry++)
        entry[0] = entry[1];
}

/* Where the list of preloads names this library, with the separator that follows; or NULL. */
static const char *find_library(const char *list, size_t *length)
{
    const char *name_end = NULL;
    for (const char *word = list; *word; word = name_end + (*name_end != '\0')) {
        name_end = word + strcspn(word, PRELOAD_SEPARATORS);
        size_t name_length = strlen(LIBRARY_NAME);
        if ((size_t)(name_end - word) >= name_length &&
            memcmp(name_end - name_length, LIBRARY_NAME, name_length) == 0) {
            *length = name_end - word + (*name_end != '\0');
            return word;
        }
    }
    return NULL;
}

static void hide_variables(void)
{
    char **preload = find_entry(PRELOAD);
    size_t length = 0;
    const char *ours = preload ? find_library(*preload + strlen(PRELOAD), &length) : NULL;
    char *rest = ours ? dc_allocate_forever(strlen(*preload) + 1) : NULL;
    if (!rest)
        return; /* a checked program that runs by itself */
    memcpy(mempcpy(rest, *preload, ours - *preload), ours + length, strlen(ours + length) + 1);
    if (rest[strlen(PRELOAD)])
        *preload = rest;
    else
        remove_entry(preload);
    char **options = find_entry(OPTIONS);
    if (options)
        remove_entry(options);
}

void dc_environment_start(void)
{
    /* A copy, since programs that set their title overwrite the original. */
    char **options = find_entry(OPTIONS);
    size_t size = options ? strlen(*options) + 1 : 0;
    if (size && (options_entry = dc_allocate_forever(size)))
        memcpy(options_entry, *options, size);
    Dl_info library;
    if (dc_options.trace_children && dladdr(dc_exempt_start, &library))
        library_path = library.dli_fname;
    /* Without a trap, the exec inside system() and popen() goes unseen and must inherit them. */
    if (!dc_options.trace_children || dc_libc_is_trapped())
        hide_variables();
}

struct survey {
    size_t count;
    const char *preload; /* the value */
    bool has_options;
};

static bool starts_with(const char *entry, const char *prefix)
{
    for (char letter = 0; *prefix; entry++, prefix++)
        if (!dc_read_safely(&letter, (uintptr_t)entry, 1) || letter != *prefix)
            return false;
    return true;
}

/* False if the array cannot be read, which is for the kernel to say. */
static bool take_survey(char *const *given, struct survey *survey)
{
    for (const char *entry = NULL; given; survey->count++) {
        if (!dc_read_safely((void *)&entry, (uintptr_t)&given[survey->count], sizeof entry))
            return false;
        if (!entry)
            break;
        if (starts_with(entry, PRELOAD))
            survey->preload = entry + strlen(PRELOAD);
        survey->has_options |= starts_with(entry, OPTIONS);
    }
    return true;
}

static void write_preload(char *entry, const char *others)
{
    size_t length = 0;
    entry = stpcpy(entry, PRELOAD);
    if (!find_library(others, &length))
        entry = stpcpy(stpcpy(entry, library_path), *others ? ":" : "");
    stpcpy(entry, others);
}

char *const *dc_environment_for_child(char *const *given)
{
    struct survey survey = {.preload = ""};
    if (!library_path || !take_survey(given, &survey))
        return given;
    dc_environment_release();
    size_t slots = survey.count + 3;
    size_t size =
        slots * sizeof(char *) + sizeof PRELOAD ":" + strlen(library_path) + strlen(survey.preload);
    char **entries = (char **)dc_pages_map(size);
    if (!entries)
        return given;
    dc_thread.exec_scratch = (void *)entries;
    dc_thread.exec_scratch_size = size;

    char *preload = (char *)(entries + slots);
    write_preload(preload, survey.preload);
    char **next = entries;
    for (size_t i = 0; i < survey.count; i++)
        if (!starts_with(given[i], PRELOAD))
            *next++ = given[i];
    *next++ = preload;
    if (!survey.has_options)
        *next = options_entry;
    return entries;
}

void dc_environment_release(void)
{
    if (dc_thread.exec_scratch)
        dc_pages_unmap(dc_thread.exec_scratch, dc_thread.exec_scratch_size);
    dc_thread.exec_scratch = NULL;
}
