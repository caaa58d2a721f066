/* The files that options name. */
#include "options.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

size_t dc_file_identity(int fd)
{
    struct stat64 file = {0};
    if (DC_SYSCALL(DC_SYS_FSTATAT, fd, "", &file, AT_EMPTY_PATH) != 0)
        return 0;
    return dc_hash(dc_hash(file.st_dev, 64) ^ file.st_ino, 31) + 1;
}

void dc_options_input_path(struct dc_text *path, const char *name)
{
    if (name[0] != '/' && dc_options.base_directory)
        dc_text_format(path, "%s/", dc_options.base_directory);
    dc_text_add(path, name);
}

/* `reference` follows "%q{". Returns what follows the closing brace, or NULL. */
static const char *add_variable(struct dc_text *name, const char *reference, struct dc_text *error)
{
    char buffer[NAME_MAX];
    struct dc_text variable = DC_TEXT(buffer);
    size_t length = strcspn(reference, "}");
    dc_text_add_bytes(&variable, reference, length);
    const char *value = getenv(variable.data);
    if (!value) {
        dc_text_format(error, "the environment variable %s is not set", variable.data);
        return NULL;
    }
    dc_text_add(name, value);
    return reference + length + 1;
}

static bool expand(struct dc_text *name, const char *rest, struct dc_text *error)
{
    while (rest && *rest) {
        if (*rest != '%') {
            dc_text_add_bytes(name, rest++, 1);
        } else if (rest[1] == '%') {
            dc_text_add(name, "%");
            rest += 2;
        } else if (rest[1] == 'p') {
            dc_text_format(name, "%ld", DC_SYSCALL(SYS_getpid));
            rest += 2;
        } else if (rest[1] == 'n') {
            /* Valgrind numbers a process's files of one name, and defcheck writes only one. */
            dc_text_add(name, "1");
            rest += 2;
        } else if (rest[1] == 'q' && rest[2] == '{' && strchr(rest, '}')) {
            rest = add_variable(name, rest + 3, error);
        } else {
            dc_text_add(error, "% must start %p, %n, %q{VARIABLE} or %%");
            return false;
        }
    }
    return rest != NULL;
}

bool dc_options_output_path(struct dc_text *path, const char *pattern, struct dc_text *error)
{
    char name_buffer[PATH_MAX];
    char cause_buffer[NAME_MAX];
    struct dc_text name = DC_TEXT(name_buffer);
    struct dc_text cause = DC_TEXT(cause_buffer);
    if (expand(&name, pattern, &cause)) {
        dc_options_input_path(path, name.data);
        if (!name.overflowed && !path->overflowed)
            return true;
        dc_text_add(&cause, "it is too long");
    }
    dc_text_format(error, "in the file name %s: %s", pattern, cause.data);
    return false;
}

bool dc_options_match_module(const struct dc_option_list *globs, const char *path)
{
    for (size_t i = 0; i < globs->count; i++) {
        const char *glob = globs->items[i];
        const char *name = strchr(glob, '/') ? path : basename(path);
        /* The kernel names libfoo.so.1.2.3, where people know libfoo.so or libfoo.so.1. */
        char buffer[PATH_MAX];
        struct dc_text versioned = DC_TEXT(buffer);
        dc_text_format(&versioned, "%s.[0-9]*", glob);
        if (fnmatch(glob, name, 0) == 0 || fnmatch(versioned.data, name, 0) == 0)
            return true;
    }
    return false;
}

bool dc_options_match_any(const char *globs, const char *text)
{
    while (globs && *globs) {
        char buffer[PATH_MAX];
        struct dc_text glob = DC_TEXT(buffer);
        size_t length = strcspn(globs, ",");
        dc_text_add_bytes(&glob, globs, length);
        if (fnmatch(glob.data, text, 0) == 0)
            return true;
        globs += length + (globs[length] != '\0');
    }
    return false;
}
