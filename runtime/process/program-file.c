/* Follows #! lines to the file that exec would load, and looks at its rights. */
#include "program-file.h"

#include "runtime/base/text.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The kernel's own limit. */
#define MAX_NESTED_SCRIPTS 5

struct location {
    int folder;
    const char *path;
    int flags;
};

static void conclude(struct dc_program *program, enum dc_program_kind kind, int error,
                     const char *obstacle)
{
    struct dc_text text = DC_TEXT(program->obstacle);
    dc_text_add(&text, obstacle);
    program->kind = kind;
    program->error = error;
}

/* 0, or the errno that exec would give. A call that a filter denies us shows nothing. */
static int why_not_executable(struct location file, struct stat64 *status)
{
    long result = DC_SYSCALL(DC_SYS_FSTATAT, file.folder, file.path, status, file.flags);
    if (dc_failed(result))
        return result == -ENOSYS || result == -EPERM ? 0 : (int)-result;
    if (!S_ISREG(status->st_mode))
        return S_ISDIR(status->st_mode) ? EISDIR : EACCES;
    bool is_denied = !(status->st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) ||
                     DC_SYSCALL(SYS_faccessat2, file.folder, file.path, X_OK,
                                file.flags | AT_EACCESS) == -EACCES;
    return is_denied ? EACCES : 0;
}

static long open_for_reading(struct location file)
{
    if (*file.path)
        return DC_SYSCALL(SYS_openat, file.folder, file.path, O_RDONLY | O_CLOEXEC | O_LARGEFILE);
    if (!(DC_SYSCALL(SYS_fcntl, file.folder, F_GETFL) & O_PATH))
        return DC_SYSCALL(SYS_fcntl, file.folder, F_DUPFD_CLOEXEC, 0);
    char buffer[32];
    struct dc_text link = DC_TEXT(buffer);
    dc_text_format(&link, "/proc/self/fd/%d", file.folder);
    return open_for_reading((struct location){AT_FDCWD, link.data, 0});
}

static bool has_capabilities(long fd, const char *path)
{
    static const char name[] = "security.capability";
    return DC_SYSCALL(SYS_getuid) != 0 && (dc_failed(fd) ? DC_SYSCALL(SYS_getxattr, path, name)
                                                         : DC_SYSCALL(SYS_fgetxattr, fd, name)) > 0;
}

static void examine_privileges(struct dc_program *program, mode_t mode, long fd, const char *path)
{
    const char *privilege = mode & S_ISUID                         ? "is setuid"
                            : (mode & S_ISGID) && (mode & S_IXGRP) ? "is setgid"
                            : has_capabilities(fd, path)           ? "has file capabilities"
                                                                   : NULL;
    if (!privilege)
        return;
    struct dc_text text = DC_TEXT(program->obstacle);
    dc_text_format(&text,
                   "it %s, so the dynamic linker would not preload defcheck; "
                   "check a plain copy of the file",
                   privilege);
    program->kind = DC_PROGRAM_UNCHECKABLE;
}

static bool is_dynamic_linker(const char *path)
{
    const char *name = basename(path);
    return strncmp(name, "ld-linux", strlen("ld-linux")) == 0 || strcmp(name, "ld.so") == 0;
}

/* False if the line names none. */
static bool take_interpreter(struct dc_program *program, const char *line)
{
    line += strspn(line, " \t");
    size_t length = strcspn(line, " \t\n");
    struct dc_text interpreter = DC_TEXT(program->interpreter);
    dc_text_add_bytes(&interpreter, line, length);
    return length;
}

/* True if it is a script, whose interpreter comes next. */
static bool examine_file(struct dc_program *program, struct location file)
{
    struct stat64 status = {0};
    int error = why_not_executable(file, &status);
    if (error) {
        bool has_return = *program->interpreter && strchr(program->interpreter, '\r');
        conclude(program, DC_PROGRAM_UNRUNNABLE, error,
                 has_return ? "its #! line ends in a carriage return" : "");
        return false;
    }
    char start[DC_SCRIPT_LINE_SIZE + 1] = "";
    long fd = open_for_reading(file);
    bool is_read = !dc_failed(dc_read_at(fd, start, DC_SCRIPT_LINE_SIZE, 0));
    bool is_elf = memcmp(start, ELFMAG, SELFMAG) == 0;
    if (is_elf)
        dc_examine_elf(program, (int)fd, is_dynamic_linker(file.path));
    if ((is_elf || !is_read) && program->kind != DC_PROGRAM_UNCHECKABLE)
        examine_privileges(program, status.st_mode, fd, file.path);
    if (!dc_failed(fd))
        DC_SYSCALL(SYS_close, fd);
    if (is_elf || !is_read)
        return false;
    if (strncmp(start, "#!", 2) == 0 && take_interpreter(program, start + 2))
        return true;
    program->kind = DC_PROGRAM_FORMLESS;
    return false;
}

/* qemu-user looks for an absolute path in its sysroot first, except in exec. */
static bool examine_as_exec_finds(struct dc_program *program, struct location file)
{
    struct stat64 status;
    bool is_absolute = DC_MAY_BE_EMULATED &&
                       DC_SYSCALL(DC_SYS_FSTATAT, file.folder, file.path, &status) == 0 &&
                       file.path[0] == '/';
    long root = is_absolute
                    ? DC_SYSCALL(SYS_openat, AT_FDCWD, "/proc/self/root", O_PATH | O_CLOEXEC)
                    : -ENOENT;
    if (!dc_failed(root)) {
        const char *path = file.path + strspn(file.path, "/");
        bool is_script = examine_file(program, (struct location){(int)root, path, file.flags});
        DC_SYSCALL(SYS_close, root);
        return is_script;
    }
    return examine_file(program, file);
}

void dc_examine_program(struct dc_program *program, int folder, const char *path, int flags)
{
    *program = (struct dc_program){.kind = DC_PROGRAM_STOCK};
    struct location file = {folder, path, flags & (AT_EMPTY_PATH | AT_SYMLINK_NOFOLLOW)};
    for (int depth = 0; examine_as_exec_finds(program, file); depth++) {
        if (depth == MAX_NESTED_SCRIPTS) {
            conclude(program, DC_PROGRAM_UNRUNNABLE, ELOOP, "its #! lines nest too deeply");
            return;
        }
        file = (struct location){AT_FDCWD, program->interpreter, 0};
    }
}
