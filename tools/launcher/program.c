/* Finds the program, and refuses one into which the runtime cannot be preloaded. */
#include "launcher.h"

#include "runtime/process/program-file.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_executable(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
}

static const char *search_path(const char *name)
{
    if (strchr(name, '/'))
        return name;
    const char *variable = getenv("PATH");
    char *folders = dc_format("%s", variable ? variable : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        const char *path = dc_format("%s/%s", *folder ? folder : ".", name);
        if (is_executable(path))
            return path;
    }
    const char *hint = is_executable(name) ? dc_format("; did you mean ./%s?", name) : "";
    error(DC_EXIT_NOT_FOUND, 0, "%s: command not found%s", name, hint);
    return name;
}

static void require_checkable(const char *path)
{
    struct dc_program program;
    dc_examine_program(&program, AT_FDCWD, path, 0);
    bool is_unrunnable = program.kind == DC_PROGRAM_UNRUNNABLE;
    const char *culprit = *program.interpreter ? program.interpreter : path;
    if (*program.obstacle)
        error(DC_EXIT_CANNOT_RUN, 0, "%s cannot be checked: %s", is_unrunnable ? path : culprit,
              program.obstacle);
    if (is_unrunnable)
        error(program.error == ENOENT ? DC_EXIT_NOT_FOUND : DC_EXIT_CANNOT_RUN, program.error,
              "cannot run %s", culprit);
}

/* NAME, if the file starts with "#!/usr/bin/env NAME". */
static const char *interpreter_behind_env(const char *path)
{
    static char name[DC_SCRIPT_LINE_SIZE];
    char line[DC_SCRIPT_LINE_SIZE] = "", first[DC_SCRIPT_LINE_SIZE], more;
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    bool has_two_words = fgets(line, sizeof line, file) &&
                         sscanf(line, "#! %255s %255s %c", first, name, &more) == 2;
    (void)fclose(file);
    bool is_lookup = has_two_words && strcmp(basename(first), "env") == 0 && name[0] != '-' &&
                     !strchr(name, '=');
    return is_lookup ? name : NULL;
}

const char *dc_resolve_program(const char *name)
{
    const char *path = search_path(name);
    require_checkable(path);
    const char *interpreter = interpreter_behind_env(path);
    if (interpreter)
        require_checkable(search_path(interpreter));
    return path;
}
