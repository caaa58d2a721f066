/* Hides what the launcher or an exec has added to the environment. */
#include "environment.h"

#include "runtime/modules/libc.h"
#include "runtime/options/options.h"
#include "wrappers/intercept/intercept.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const dc_variable_names[DC_VARIABLES] = {
    [DC_PRELOAD] = "LD_PRELOAD=",           [DC_LIBRARY_PATH] = "LD_LIBRARY_PATH=",
    [DC_RUN] = DC_RUN_VARIABLE "=",         [DC_HANDOVER] = DC_HANDOVER_VARIABLE "=",
    [DC_PADDING] = DC_PADDING_VARIABLE "=",
};

const char *dc_our_values[DC_VARIABLES];
const char *dc_runtime_path;

const char *dc_find_word(const char *list, const char *word)
{
    for (const char *found = list; (found = strstr(found, word)); found++)
        if ((found == list || strchr(": ", found[-1])) && strchr(": ", found[strlen(word)]))
            return found;
    return NULL;
}

char *dc_copy_without_word(char *to, const char *list, const char *word)
{
    const char *found = dc_find_word(list, word), *after = found + strlen(word);
    size_t kept = (size_t)(found - list) - (!*after && found > list);
    return stpcpy(mempcpy(to, list, kept), *after ? after + 1 : "");
}

static const char *value_in(char **entry, enum dc_variable variable)
{
    return *entry + strlen(dc_variable_names[variable]);
}

/* The last, as for the loader. */
static char **find_entry(enum dc_variable variable)
{
    const char *name = dc_variable_names[variable];
    char **found = NULL;
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, strlen(name)) == 0)
            found = entry;
    return found;
}

/* Programs that set their title overwrite the original strings. */
static char *copy_of(const char *text, size_t length)
{
    char *copy = dc_allocate_forever(length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static void note_our_values(void)
{
    char **run = find_entry(DC_RUN);
    if (run && secure_getenv(DC_RUN_VARIABLE))
        dc_our_values[DC_RUN] = copy_of(value_in(run, DC_RUN), strlen(value_in(run, DC_RUN)));
    const struct link_map *library = dc_link_map_at((uintptr_t)dc_our_values);
    if (!library)
        return;
    const char *path = library->l_name;
    const char *last_slash = strrchr(path, '/');
    dc_runtime_path = dc_our_values[DC_PRELOAD] = path;
    /* LD_PRELOAD cannot hold a space, but the search path can. */
    if (last_slash && strchr(path, ' ')) {
        dc_our_values[DC_PRELOAD] = last_slash + 1;
        dc_our_values[DC_LIBRARY_PATH] = copy_of(path, last_slash - path);
    }
}

/* Takes our word out of a list. Returns the entry if it held nothing else, and must go. */
static char **shorten_list(enum dc_variable variable)
{
    const char *ours = dc_our_values[variable];
    char **entry = ours ? find_entry(variable) : NULL;
    if (!entry || !dc_find_word(value_in(entry, variable), ours))
        return NULL;
    if (strcmp(value_in(entry, variable), ours) == 0)
        return entry;
    char *shorter = dc_allocate_forever(strlen(*entry) + 1);
    if (shorter) {
        dc_copy_without_word(stpcpy(shorter, dc_variable_names[variable]),
                             value_in(entry, variable), ours);
        *entry = shorter;
    }
    return NULL;
}

/*
 * The auxiliary vector follows the environment's null pointer, and the loader knows its address. So
 * it stays there, and the gap becomes more of its entries, of the kind that is ignored.
 */
static void remove_entries(char **const unwanted[DC_VARIABLES])
{
    char **to = environ, **from = environ;
    for (; *from; from++) {
        bool is_wanted = true;
        for (size_t i = 0; i < DC_VARIABLES; i++)
            is_wanted &= from != unwanted[i];
        if (is_wanted)
            *to++ = *from;
    }
    *to++ = NULL;
    for (; to < from; to += 2) {
        to[0] = (char *)AT_IGNORE;
        to[1] = NULL;
    }
}

/* Those entries are two words long. The launcher and exec see to that, but others do not. */
static void make_count_even(char **unwanted[DC_VARIABLES])
{
    size_t count = 0;
    enum dc_variable spared = DC_PRELOAD;
    for (enum dc_variable variable = 0; variable < DC_VARIABLES; variable++) {
        count += unwanted[variable] != NULL;
        spared = unwanted[variable] ? variable : spared;
    }
    if (count % 2 == 0)
        return;
    if (spared != DC_RUN)
        *unwanted[spared] = (char *)dc_variable_names[spared];
    unwanted[spared] = NULL;
}

void dc_environment_start(void)
{
    note_our_values();
    /* Where libc's calls go unseen, the exec inside system() and popen() can only inherit them. */
    if (!environ || (dc_options.trace_children && !dc_libc_is_trapped()))
        return;
    char **preload = find_entry(DC_PRELOAD);
    bool is_preloaded = preload && dc_our_values[DC_PRELOAD] &&
                        dc_find_word(value_in(preload, DC_PRELOAD), dc_our_values[DC_PRELOAD]);
    char **unwanted[DC_VARIABLES] = {
        [DC_PRELOAD] = shorten_list(DC_PRELOAD),
        [DC_LIBRARY_PATH] = is_preloaded ? shorten_list(DC_LIBRARY_PATH) : NULL,
        [DC_RUN] = find_entry(DC_RUN),
        [DC_HANDOVER] = find_entry(DC_HANDOVER),
        [DC_PADDING] = find_entry(DC_PADDING),
    };
    make_count_even(unwanted);
    remove_entries(unwanted);
}
