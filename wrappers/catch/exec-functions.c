/*
 * The functions that reach execve inside libc. Without a trap, these stand-ins are the last chance
 * to give a child the environment that --trace-children=yes needs.
 */
#include "catch.h"
#include "environment.h"
#include "internal/stand-in.h"

#include <spawn.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(name) *)dc_next_definition(&entry))

static char *const *for_child(char *const *environment)
{
    return dc_libc_is_trapped() ? environment : dc_environment_for_child(environment);
}

static int released(int result)
{
    dc_environment_release();
    return result;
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
    return released(NEXT(execvpe)(file, arguments, for_child(environment)));
}

DC_EXPORT int fexecve(int fd, char *const arguments[], char *const environment[])
{
    DC_ENTRY(fexecve);
    return released(NEXT(fexecve)(fd, arguments, for_child(environment)));
}

#define SPAWN_FUNCTION(name)                                                                      \
    DC_EXPORT int name(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions, \
                       const posix_spawnattr_t *attributes, char *const arguments[],              \
                       char *const environment[])                                                 \
    {                                                                                             \
        DC_ENTRY(name);                                                                           \
        return released(                                                                          \
            NEXT(name)(child, path, actions, attributes, arguments, for_child(environment)));     \
    }

SPAWN_FUNCTION(posix_spawn)
SPAWN_FUNCTION(posix_spawnp)
