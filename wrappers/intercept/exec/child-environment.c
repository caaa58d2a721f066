/* Puts defcheck's variables into the environment that the program gives to exec. */
#include "environment.h"

#include "runtime/process/program-file.h"
#include "runtime/shadow/addressable.h"
#include "wrappers/intercept/intercept.h"

#include <string.h>

struct new_environment {
    const struct dc_given_environment *given;
    char **entries; /* NULL marks one that was taken out */
    size_t count;
    char *text;
    size_t hidden; /* how many entries the next runtime will take out */
};

/* What follows `name`, if `entry` starts with it. The entry may be a wild pointer. */
static const char *value_in(const char *entry, const char *name)
{
    char letter = 0;
    for (; *name; entry++, name++)
        if (!dc_read_safely(&letter, (uintptr_t)entry, 1) || letter != *name)
            return NULL;
    return entry;
}

bool dc_environment_survey(struct dc_given_environment *given, char *const *entries)
{
    *given = (struct dc_given_environment){.entries = entries};
    for (const char *entry = NULL; entries; given->count++) {
        if (!dc_read_safely((void *)&entry, (uintptr_t)&entries[given->count], sizeof entry))
            return false;
        if (!entry)
            break;
        if (!value_in(entry, "LD_") && !value_in(entry, "DEFCHECK_"))
            continue;
        given->only_lists_libraries |= value_in(entry, "LD_TRACE_LOADED_OBJECTS=") != NULL;
        for (size_t i = 0; i < DC_VARIABLES; i++) {
            const char *value = value_in(entry, dc_variable_names[i]);
            if (value) {
                given->values[i] = value;
                given->positions[i] = given->count;
            }
        }
    }
    return true;
}

bool dc_environment_starts_run(const struct dc_given_environment *given)
{
    const char *run = given->values[DC_RUN], *ours = dc_our_values[DC_RUN];
    return run && *run && (!ours || strcmp(run, ours) != 0);
}

/* Starts the variable's entry, in the place of the given one. Its value goes at `text`. */
static void begin_entry(struct new_environment *built, enum dc_variable variable)
{
    const struct dc_given_environment *given = built->given;
    built->text++;
    built->entries[given->values[variable] ? given->positions[variable] : built->count++] =
        built->text;
    built->text = stpcpy(built->text, dc_variable_names[variable]);
}

static void drop_entry(struct new_environment *built, enum dc_variable variable)
{
    if (built->given->values[variable])
        built->entries[built->given->positions[variable]] = NULL;
}

static void add_word(struct new_environment *built, enum dc_variable variable)
{
    const char *list = built->given->values[variable], *ours = dc_our_values[variable];
    if (!ours)
        return;
    built->hidden += !list || strcmp(list, ours) == 0;
    /* Another launcher may belong to another installation. */
    if (list && (dc_find_word(list, ours) || strstr(list, DC_RUNTIME_NAME))) {
        built->hidden += strcmp(list, ours) != 0 && !strpbrk(list, ": ");
        return;
    }
    begin_entry(built, variable);
    built->text = stpcpy(built->text, ours);
    if (list)
        built->text = stpcpy(stpcpy(built->text, ":"), list);
}

static void remove_word(struct new_environment *built, enum dc_variable variable)
{
    const char *list = built->given->values[variable], *ours = dc_our_values[variable];
    if (!ours || !list || !dc_find_word(list, ours))
        return;
    begin_entry(built, variable);
    built->text = dc_copy_without_word(built->text, list, ours);
    if (strcmp(list, ours) == 0)
        drop_entry(built, variable);
}

static void add_variables(struct new_environment *built, enum dc_preloading preloading,
                          const struct dc_handover *handover)
{
    for (enum dc_variable list = DC_PRELOAD; list <= DC_LIBRARY_PATH; list++)
        if (preloading != DC_PRELOAD_AS_GIVEN)
            (preloading == DC_PRELOAD_ADDED ? add_word : remove_word)(built, list);
    if (dc_our_values[DC_RUN] && !dc_environment_starts_run(built->given)) {
        begin_entry(built, DC_RUN);
        built->text = stpcpy(built->text, dc_our_values[DC_RUN]);
    }
    built->hidden += dc_our_values[DC_RUN] || built->given->values[DC_RUN];
    drop_entry(built, DC_HANDOVER);
    if (handover) {
        begin_entry(built, DC_HANDOVER);
        built->text = dc_handover_write(built->text, handover);
        built->hidden++;
    }
    drop_entry(built, DC_PADDING);
    if (preloading == DC_PRELOAD_ADDED && built->hidden % 2)
        begin_entry(built, DC_PADDING);
}

static size_t length_of(const char *text)
{
    return text ? strlen(text) : 0;
}

char *const *dc_environment_for_child(const struct dc_given_environment *given,
                                      enum dc_preloading preloading,
                                      const struct dc_handover *handover)
{
    size_t slots = given->count + DC_VARIABLES + 1;
    size_t size = slots * sizeof(char *) + DC_HANDOVER_TEXT_SIZE;
    for (size_t i = 0; i < DC_VARIABLES; i++)
        size += strlen(dc_variable_names[i]) + length_of(dc_our_values[i]) +
                length_of(given->values[i]) + sizeof ":";
    char **entries = (char **)dc_pages_map(size);
    if (!entries)
        return given->entries;
    dc_environment_release();
    dc_thread.exec_scratch = (void *)entries;
    dc_thread.exec_scratch_size = size;

    for (size_t i = 0; i < given->count; i++)
        entries[i] = given->entries[i];
    struct new_environment built = {given, entries, given->count, (char *)(entries + slots), 0};
    add_variables(&built, preloading, handover);
    size_t kept = 0;
    for (size_t i = 0; i < built.count; i++)
        if (entries[i])
            entries[kept++] = entries[i];
    entries[kept] = NULL;
    return entries;
}

void dc_environment_release(void)
{
    if (dc_thread.exec_scratch)
        dc_pages_unmap(dc_thread.exec_scratch, dc_thread.exec_scratch_size);
    dc_thread.exec_scratch = NULL;
}
