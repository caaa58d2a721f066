/*
 * The functions that reach execve inside libc. Where libc's own calls go unseen, these stand-ins
 * send them through the stand-in for execve instead.
 */
#include "runtime/base/text.h"
#include "runtime/options/options.h"
#include "wrappers/intercept/exec/environment.h"
#include "wrappers/intercept/intercept.h"
#include "wrappers/intercept/stand-in.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(name) *)dc_next_definition(&entry))

static size_t count_of(char *const words[])
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

/* Returns the errno. A file of no known format is a shell script. */
static int try_file(const char *path, char *const arguments[], char *const environment[])
{
    execve(path, arguments, environment);
    if (errno != ENOEXEC)
        return errno;
    size_t count = count_of(arguments);
    const char *longer[count + 3];
    longer[0] = _PATH_BSHELL;
    longer[1] = path;
    longer[2] = NULL;
    for (size_t i = 1; i <= count; i++)
        longer[i + 1] = arguments[i];
    execve(_PATH_BSHELL, (char *const *)longer, environment);
    return errno;
}

static int search_and_try(const char *file, char *const arguments[], char *const environment[])
{
    if (!*file || strchr(file, '/'))
        return try_file(file, arguments, environment);
    const char *variable = getenv("PATH");
    bool was_denied = false;
    for (const char *folder = variable ? variable : "/bin:/usr/bin";; folder++) {
        char buffer[PATH_MAX];
        struct dc_text path = DC_TEXT(buffer);
        size_t length = strcspn(folder, ":");
        dc_text_format(&path, "%.*s%s%s", (int)length, folder, length ? "/" : "", file);
        int error = path.overflowed ? ENOENT : try_file(path.data, arguments, environment);
        was_denied |= error == EACCES;
        if (error != EACCES && error != ENOENT && error != ENOTDIR && error != ESTALE &&
            error != ENODEV && error != ETIMEDOUT)
            return error;
        folder += length;
        if (!*folder)
            return was_denied ? EACCES : error;
    }
}

static bool libc_may_have_it(struct dc_entry *entry)
{
    return dc_libc_is_trapped() || dc_other_definition(entry);
}

DC_EXPORT int execv(const char *path, char *const arguments[])
{
    DC_ENTRY(execv);
    if (dc_other_definition(&entry))
        return NEXT(execv)(path, arguments);
    return (int)dc_keep_frame(execve(path, arguments, environ));
}

DC_EXPORT int execvp(const char *file, char *const arguments[])
{
    DC_ENTRY(execvp);
    if (dc_other_definition(&entry))
        return NEXT(execvp)(file, arguments);
    return (int)dc_keep_frame(execvpe(file, arguments, environ));
}

DC_EXPORT int execvpe(const char *file, char *const arguments[], char *const environment[])
{
    DC_ENTRY(execvpe);
    if (libc_may_have_it(&entry))
        return (int)dc_keep_frame(NEXT(execvpe)(file, arguments, environment));
    errno = search_and_try(file, arguments, environment);
    return -1;
}

DC_EXPORT int fexecve(int fd, char *const arguments[], char *const environment[])
{
    DC_ENTRY(fexecve);
    if (libc_may_have_it(&entry) || fd < 0)
        return (int)dc_keep_frame(NEXT(fexecve)(fd, arguments, environment));
    return (int)dc_keep_frame(execveat(fd, "", arguments, environment, AT_EMPTY_PATH));
}

enum list_form {
    PLAIN,
    SEARCHING,
    WITH_ENVIRONMENT,
};

static int exec_list(enum list_form form, const char *file, const char *first, va_list rest)
{
    size_t count = 1;
    va_list counted;
    va_copy(counted, rest);
    while (va_arg(counted, const char *))
        count++;
    va_end(counted);
    char *arguments[count + 1];
    arguments[0] = (char *)first;
    for (size_t i = 1; i <= count; i++)
        arguments[i] = va_arg(rest, char *);
    if (form == WITH_ENVIRONMENT)
        return execve(file, arguments, va_arg(rest, char *const *));
    return form == SEARCHING ? execvp(file, arguments) : execv(file, arguments);
}

#define LIST_FUNCTION(name, form)                                \
    DC_EXPORT int name(const char *file, const char *first, ...) \
    {                                                            \
        va_list rest;                                            \
        va_start(rest, first);                                   \
        int result = exec_list(form, file, first, rest);         \
        va_end(rest);                                            \
        return result;                                           \
    }

LIST_FUNCTION(execl, PLAIN)
LIST_FUNCTION(execlp, SEARCHING)
LIST_FUNCTION(execle, WITH_ENVIRONMENT)

/* The child's exec is out of reach, so it gets the variables and nothing more. */
static char *const *for_spawned_child(char *const *environment)
{
    struct dc_given_environment given;
    if (dc_libc_is_trapped() || !dc_environment_survey(&given, environment))
        return environment;
    return dc_environment_for_child(
        &given, dc_options.trace_children ? DC_PRELOAD_ADDED : DC_PRELOAD_AS_GIVEN, NULL);
}

#define SPAWN_FUNCTION(name)                                                                      \
    DC_EXPORT int name(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions, \
                       const posix_spawnattr_t *attributes, char *const arguments[],              \
                       char *const environment[])                                                 \
    {                                                                                             \
        DC_ENTRY(name);                                                                           \
        int error = NEXT(name)(child, path, actions, attributes, arguments,                       \
                               for_spawned_child(environment));                                   \
        dc_environment_release();                                                                 \
        return error;                                                                             \
    }

SPAWN_FUNCTION(posix_spawn)
SPAWN_FUNCTION(posix_spawnp)
