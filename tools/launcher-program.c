/* Finds the program, and refuses one into which the runtime cannot be preloaded. */
#include "launcher.h"

#include <elf.h>
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The kernel's own limits. */
#define MAX_NESTED_SCRIPTS 5
#define SCRIPT_LINE_SIZE 256

/* The launcher's own header, from the linker. */
extern const ElfW(Ehdr) __ehdr_start;

union file_start {
    ElfW(Ehdr) elf;
    char text[SCRIPT_LINE_SIZE + 1];
};

struct script_line {
    char *interpreter;
    char *argument; /* may be NULL */
};

static void refuse(const char *path, const char *reason)
{
    error(DC_EXIT_CANNOT_RUN, 0, "%s cannot be checked: %s", path, reason);
}

/* 0, or the errno that exec would give. */
static int why_not_executable(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || access(path, X_OK) != 0)
        return errno;
    return S_ISREG(file.st_mode) ? 0 : S_ISDIR(file.st_mode) ? EISDIR : EACCES;
}

static const char *search_path(const char *name)
{
    if (strchr(name, '/'))
        return name;
    const char *variable = getenv("PATH");
    char *folders = dc_format("%s", variable ? variable : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&folders, ":"));) {
        const char *path = dc_format("%s/%s", *folder ? folder : ".", name);
        if (why_not_executable(path) == 0)
            return path;
    }
    const char *hint = why_not_executable(name) ? "" : dc_format("; did you mean ./%s?", name);
    error(DC_EXIT_NOT_FOUND, 0, "%s: command not found%s", name, hint);
    return name;
}

static void check_privileges(const char *path)
{
    struct stat file = {0};
    stat(path, &file);
    const char *privilege = NULL;
    if (file.st_mode & S_ISUID)
        privilege = "is setuid";
    else if ((file.st_mode & S_ISGID) && (file.st_mode & S_IXGRP))
        privilege = "is setgid";
    else if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        privilege = "has file capabilities";
    if (privilege)
        refuse(path, dc_format("it %s, so the dynamic linker would not preload defcheck; "
                               "check a plain copy of the file",
                               privilege));
}

static const char *architecture_name(const ElfW(Ehdr) * header)
{
    switch (header->e_machine) {
    case EM_X86_64:
        return header->e_ident[EI_CLASS] == ELFCLASS64 ? "x86_64" : "x32";
    case EM_386:
        return "i386";
    case EM_ARM:
        return "32-bit ARM";
    case EM_AARCH64:
        return "arm64";
    default:
        return dc_format("ELF machine %u", header->e_machine);
    }
}

/* Returns NULL if the program names none. */
static const char *dynamic_linker_of(const char *path, int fd, const ElfW(Ehdr) * header)
{
    static char name[PATH_MAX];
    for (unsigned i = 0; i < header->e_phnum; i++) {
        ElfW(Phdr) segment;
        off_t offset = (off_t)(header->e_phoff + i * sizeof segment);
        if (pread(fd, &segment, sizeof segment, offset) != sizeof segment)
            refuse(path, "the file is cut short");
        else if (segment.p_type == PT_INTERP &&
                 pread(fd, name, sizeof name - 1, (off_t)segment.p_offset) > 0)
            return name;
    }
    return NULL;
}

static void check_elf(const char *path, int fd, const ElfW(Ehdr) * header)
{
    if (header->e_machine != __ehdr_start.e_machine ||
        header->e_ident[EI_CLASS] != __ehdr_start.e_ident[EI_CLASS])
        refuse(path, dc_format("it is built for another architecture (%s), and this defcheck "
                               "is for %s",
                               architecture_name(header), architecture_name(&__ehdr_start)));
    check_privileges(path);
    const char *linker = dynamic_linker_of(path, fd, header);
    bool is_dynamic_linker = strncmp(basename(path), "ld-linux", strlen("ld-linux")) == 0 ||
                             strcmp(basename(path), "ld.so") == 0;
    if (!linker && !is_dynamic_linker)
        refuse(path, "it is statically linked, so defcheck cannot be preloaded into it; "
                     "link it dynamically");
    if (linker && strstr(linker, "ld-musl"))
        refuse(path, "it uses musl, and defcheck needs glibc");
}

static struct script_line parse_script_line(char *text)
{
    char *rest = dc_format("%.*s", (int)strcspn(text, "\n"), text);
    for (size_t end = strlen(rest); end && strchr(" \t", rest[end - 1]);)
        rest[--end] = '\0';
    rest += strspn(rest, " \t");
    char *interpreter = strsep(&rest, " \t");
    return (struct script_line){interpreter, rest ? rest + strspn(rest, " \t") : NULL};
}

/* Checks an ELF file. For a script, returns its first line instead. */
static struct script_line check_file(const char *path)
{
    int obstacle = why_not_executable(path);
    if (obstacle)
        error(obstacle == ENOENT ? DC_EXIT_NOT_FOUND : DC_EXIT_CANNOT_RUN, obstacle,
              "cannot run %s", path);
    struct script_line line = {0};
    union file_start start = {.text = {0}};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        check_privileges(path);
        return line;
    }
    ssize_t length = read(fd, &start, SCRIPT_LINE_SIZE);
    if (length >= SELFMAG && memcmp(start.text, ELFMAG, SELFMAG) == 0)
        check_elf(path, fd, &start.elf);
    else if (strncmp(start.text, "#!", 2) == 0)
        line = parse_script_line(start.text + 2);
    close(fd);
    if (line.interpreter && strchr(line.argument ? line.argument : line.interpreter, '\r'))
        refuse(path, "its #! line ends in a carriage return");
    return line;
}

static bool only_looks_up_interpreter(struct script_line line)
{
    return line.interpreter && strcmp(basename(line.interpreter), "env") == 0 && line.argument &&
           line.argument[0] != '-' && !strpbrk(line.argument, "= \t");
}

static char **interpreter_command(char *interpreter, const char *script, char **command)
{
    size_t count = 1;
    while (command[count])
        count++;
    char **longer = calloc(count + 2, sizeof *longer);
    if (!longer) {
        error(EXIT_FAILURE, ENOMEM, "cannot start");
        return command;
    }
    longer[0] = interpreter;
    longer[1] = (char *)script;
    memcpy(longer + 2, command + 1, count * sizeof *longer);
    return longer;
}

const char *dc_resolve_program(char ***command)
{
    const char *program = search_path(**command);
    struct script_line line = check_file(program);
    /* Otherwise env would be checked, and the interpreter, which it executes, would not. */
    if (only_looks_up_interpreter(line)) {
        *command = interpreter_command(line.argument, program, *command);
        program = search_path(line.argument);
        line = check_file(program);
    }
    for (int depth = 0; line.interpreter && *line.interpreter; depth++) {
        if (depth == MAX_NESTED_SCRIPTS)
            refuse(program, "its #! lines nest too deeply");
        line = check_file(line.interpreter);
    }
    return program;
}
