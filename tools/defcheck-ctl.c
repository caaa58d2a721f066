/* Talks to a program that runs under defcheck; see runtime/control/protocol.h. */
#include "runtime/control/protocol.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXIT_USAGE 2
#define ATTEMPTS 5000
#define PAUSE_MICROSECONDS 1000

static const char usage[] =
    "usage: defcheck-ctl PID COMMAND\n\n"
    "Talks to a program that runs under defcheck.\n\n"
    "  status         say whether checking is on, and what memory is in use\n"
    "  on             switch reports and the profile of calls on\n"
    "  off            switch them off\n"
    "  leaks [--new]  search for leaks; --new shows only what grew since the last search\n"
    "  snapshot FILE  write memory over time to FILE, and name the stacks that grew most\n";

static long process;
static int memory;
static struct dc_stopped_threads threads;

static long yama_scope(void)
{
    char digits[8] = "";
    int fd = open("/proc/sys/kernel/yama/ptrace_scope", O_RDONLY);
    return fd >= 0 && read(fd, digits, sizeof digits - 1) > 0 ? strtol(digits, NULL, 10) : 0;
}

/* The kernel gives the entries of a process that may not be traced at all to root. */
static bool is_ours(void)
{
    char path[64];
    struct stat entry;
    (void)snprintf(path, sizeof path, "/proc/%ld/mem", process);
    return geteuid() == 0 || (stat(path, &entry) == 0 && entry.st_uid == geteuid());
}

static void blame_yama(void)
{
    long scope = is_ours() ? yama_scope() : 0;
    const char *remedy = scope == 1
                             ? "start the program with --allow-ptrace=yes, or connect as root"
                         : scope == 2 ? "connect as root"
                                      : "only a reboot lifts that";
    if (scope > 2 || (scope && geteuid() != 0))
        errx(EXIT_FAILURE, "Yama forbids tracing process %ld (kernel.yama.ptrace_scope is %ld): %s",
             process, scope, remedy);
}

static _Noreturn void give_up(int cause)
{
    dc_threads_resume(&threads);
    if (cause == ENOENT || cause == ESRCH)
        errx(EXIT_FAILURE, "there is no process %ld", process);
    if (cause == EACCES || cause == EPERM)
        blame_yama();
    if (cause == EACCES)
        errx(EXIT_FAILURE, "process %ld is not yours: only its own user and root can connect",
             process);
    errx(EXIT_FAILURE, "cannot stop process %ld: %s (is a debugger attached, or ptrace forbidden?)",
         process, strerror(cause));
}

static int open_entry(const char *name, int flags)
{
    char path[64];
    (void)snprintf(path, sizeof path, "/proc/%ld/%s", process, name);
    int fd = open(path, flags);
    if (fd < 0)
        give_up(errno);
    return fd;
}

static void fetch(void *to, const void *from, size_t size)
{
    if (pread(memory, to, size, (off_t)(uintptr_t)from) != (ssize_t)size)
        give_up(ESRCH);
}

static void put(const void *to, const void *from, size_t size)
{
    if (pwrite(memory, from, size, (off_t)(uintptr_t)to) != (ssize_t)size)
        give_up(ESRCH);
}

static const struct dc_control *find_block(void)
{
    FILE *maps = fdopen(open_entry("maps", O_RDONLY), "r");
    char line[PATH_MAX + 128] = "";
    if (!maps)
        give_up(errno);
    while (!strstr(line, "/libdefcheck.so"))
        if (!fgets(line, sizeof line, maps))
            errx(EXIT_FAILURE, "process %ld does not run under defcheck", process);
    (void)fclose(maps);
    const char *base = (const char *)(uintptr_t)strtoull(line, NULL, 16);
    ElfW(Ehdr) header;
    struct dc_control block = {0};
    fetch(&header, base, sizeof header);
    if (header.e_ehsize != sizeof header)
        errx(EXIT_FAILURE, "process %ld is of another architecture, or emulated", process);
    fetch(&block, base + header.e_entry, sizeof block);
    if (block.magic != DC_CONTROL_MAGIC)
        errx(EXIT_FAILURE, "process %ld runs under another version of defcheck", process);
    return (const struct dc_control *)(base + header.e_entry);
}

/* Leaves the threads stopped. */
static struct dc_control try_command(const struct dc_control *address, enum dc_command command)
{
    struct dc_control block = {0};
    long result = dc_threads_stop(&threads, process, 0);
    if (result != 0 || !threads.count)
        give_up(result ? (int)-result : ESRCH);
    fetch(&block, address, sizeof block);
    block.command = command;
    block.answer = DC_ANSWER_BUSY;
    if (block.self != address || threads.items[0].pending_signal)
        return block;
    put(address, &block, sizeof block);
    put(block.threads, &threads,
        offsetof(struct dc_stopped_threads, items) + threads.count * sizeof *threads.items);
    result = dc_thread_run(&threads.items[0], (uintptr_t)block.serve, (uintptr_t)block.stack_top);
    if (result != 0)
        give_up((int)-result);
    fetch(&block, address, sizeof block);
    return block;
}

static void bring_over(struct dc_vector *vector)
{
    void *copy = malloc(vector->size + 1);
    if (!copy)
        give_up(ENOMEM);
    fetch(copy, vector->data, vector->size);
    vector->data = copy;
}

static struct dc_control send_command(enum dc_command command)
{
    const struct dc_control *address = find_block();
    /* To die in the middle would leave the program inside the command. */
    sigset_t all, before;
    sigfillset(&all);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        sigprocmask(SIG_BLOCK, &all, &before);
        struct dc_control block = try_command(address, command);
        if (block.answer != DC_ANSWER_BUSY) {
            bring_over(&block.text);
            bring_over(&block.file);
        }
        dc_threads_resume(&threads);
        sigprocmask(SIG_SETMASK, &before, NULL);
        if (block.answer != DC_ANSWER_BUSY)
            return block;
        usleep(PAUSE_MICROSECONDS);
    }
    errx(EXIT_FAILURE, "process %ld stays busy inside defcheck; is it stopped, or its log blocked?",
         process);
}

static void write_out(FILE *stream, const char *name, const struct dc_vector *bytes)
{
    if (!stream || fwrite(bytes->data, 1, bytes->size, stream) != bytes->size ||
        fclose(stream) != 0)
        err(EXIT_FAILURE, "cannot write %s", name);
}

static enum dc_command parse_command(const char *name, const char *argument)
{
    static const char *const plain[] = {[DC_COMMAND_STATUS] = "status",
                                        [DC_COMMAND_ON] = "on",
                                        [DC_COMMAND_OFF] = "off",
                                        [DC_COMMAND_LEAKS] = "leaks"};
    for (size_t i = 0; i < DC_COUNT(plain); i++)
        if (!argument && strcmp(name, plain[i]) == 0)
            return (enum dc_command)i;
    if (argument && strcmp(name, "leaks") == 0 && strcmp(argument, "--new") == 0)
        return DC_COMMAND_NEW_LEAKS;
    if (argument && strcmp(name, "snapshot") == 0)
        return DC_COMMAND_SNAPSHOT;
    errx(EXIT_USAGE, "'%s' is none of: status, on, off, leaks [--new], snapshot FILE", name);
}

int main(int count, char **words)
{
    if (count == 2 && strcmp(words[1], "--version") == 0)
        return puts("defcheck-ctl " PACKAGE_VERSION) < 0;
    if (count == 2 && (strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0))
        return fputs(usage, stdout) < 0;
    if (count < 3 || count > 4) {
        (void)fputs(usage, stderr);
        return EXIT_USAGE;
    }
    char *end;
    process = strtol(words[1], &end, 10);
    if (*end || process <= 0)
        errx(EXIT_USAGE, "'%s' is not a process id", words[1]);
    enum dc_command command = parse_command(words[2], words[3]);
    memory = open_entry("mem", O_RDWR);

    struct dc_control reply = send_command(command);
    bool is_refused = reply.answer == DC_ANSWER_REFUSED;
    write_out(is_refused ? stderr : stdout, "the answer", &reply.text);
    if (command == DC_COMMAND_SNAPSHOT && !is_refused)
        write_out(fopen(words[3], "w"), words[3], &reply.file);
    free(reply.text.data);
    free(reply.file.data);
    return is_refused;
}
