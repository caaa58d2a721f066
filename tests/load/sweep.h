/* What the sweeps share. Each reads the build's index of specs, and prints a line for each call. */
#include "garbage.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/mount.h>
#include <sys/prctl.h>

struct entry {
    char kind[16], name[64], class[32];
    uint32_t number, mask;
};

static FILE *index_file, *results;

/* The garbage may name descriptors 0 to 3. */
static void begin_sweep(void)
{
    index_file = fdopen(must(fcntl(STDIN_FILENO, F_DUPFD, 500)), "r");
    results = fdopen(must(fcntl(STDOUT_FILENO, F_DUPFD, 500)), "w");
    static char buffer[BUFSIZ];
    setvbuf(results, buffer, _IOFBF, sizeof buffer);
    begin_garbage();
    must(unshare(CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS));
    must(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL));
}

static bool read_entry(struct entry *entry)
{
    char line[256];
    *entry = (struct entry){0};
    if (!fgets(line, sizeof line, index_file))
        return false;
    /* NOLINTNEXTLINE(cert-err34-c): the build wrote the numbers */
    if (sscanf(line, "%15s %63s %u %u %31s", entry->kind, entry->name, &entry->number, &entry->mask,
               entry->class) < 4)
        errx(2, "not a line of the index: %s", line);
    return true;
}

static void note_result(long result)
{
    fprintf(results, " %d", result == -1 ? errno : 0);
}

/* From now on the kernel only gives `error`, if that word of a call is one of the values. */
static void answer_by_filter(uint32_t offset, const uint32_t *values, size_t count, int error)
{
    struct sock_filter code[UINT8_MAX + 3] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset)};
    for (size_t i = 0; i < count; i++)
        code[1 + i] =
            (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, values[i], count - i, 0);
    code[count + 1] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
    code[count + 2] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error);
    must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){count + 3, code}));
}
