/* The options that a user keeps for Valgrind, in two files and a variable. */
#include "launcher.h"

#include "runtime/options/options.h"

#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_NAME ".valgrindrc"
#define VARIABLE "VALGRIND_OPTS"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* They may be meant for another of Valgrind's tools, so a mistake does not stop the run. */
static void read_words(char *rest, const char *source, struct dc_text *words)
{
    for (;;) {
        char buffer[1024];
        struct dc_text mistake = DC_TEXT(buffer);
        const char *word = dc_options_next_word(&rest, &mistake);
        if (word && *word == '#')
            return;
        if (word)
            dc_take_option(words, word, &mistake);
        if (mistake.length)
            error(0, 0, "%s: ignored: %s", source, mistake.data);
        if (!word)
            return;
    }
}

/* Options name files to overwrite and code to load, so nobody else may have written them. */
static const char *find_objection(const struct stat *file)
{
    if (!S_ISREG(file->st_mode))
        return "it is not a regular file";
    if (file->st_uid != geteuid())
        return "it belongs to another user";
    if (file->st_mode & S_IWOTH)
        return "anyone may write it";
    if (file->st_size > DC_MAX_OPTIONS_LENGTH)
        return dc_format("it is longer than %d bytes", DC_MAX_OPTIONS_LENGTH);
    return NULL;
}

static void read_lines(FILE *stream, const char *path, struct dc_text *words)
{
    char *line = NULL;
    size_t room = 0;
    ssize_t length;
    for (unsigned number = 1; (length = getline(&line, &room, stream)) >= 0; number++) {
        if (strlen(line) != (size_t)length) {
            error(0, 0, "%s:%u: the rest is not read: it is not UTF-8 text", path, number);
            break;
        }
        size_t start = dc_starts_with(line, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        /* A carriage return ends a comment too. */
        for (char *rest = dc_format("%s", line + start); rest;)
            read_words(strsep(&rest, "\r"), dc_format("%s:%u", path, number), words);
    }
    free(line);
}

/* `seen` is the file that was read before, which the current folder may hold too. */
static void read_file(const char *path, struct stat *seen, struct dc_text *words)
{
    struct stat file;
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    FILE *stream = fd < 0 ? NULL : fdopen(fd, "r");
    if (!stream)
        return;
    if (fstat(fd, &file) == 0 && (file.st_dev != seen->st_dev || file.st_ino != seen->st_ino)) {
        const char *objection = find_objection(&file);
        if (objection)
            error(0, 0, "%s is not read: %s", path, objection);
        else
            read_lines(stream, path, words);
        *seen = file;
    }
    (void)fclose(stream);
}

void dc_read_valgrinds_defaults(struct dc_text *words)
{
    struct stat seen = {0};
    const char *home = getenv("HOME"), *variable = getenv(VARIABLE);
    if (home)
        read_file(dc_format("%s/" FILE_NAME, home), &seen, words);
    if (variable)
        read_words(dc_format("%s", variable), "in " VARIABLE, words);
    read_file("./" FILE_NAME, &seen, words);
}
