/* Garbage in every argument of every syscall that has a spec, from a user with no rights. */
#include "sweep.h"

#include <fnmatch.h>

enum {
    ROUNDS = 12,
    NOBODY = 65534,
};

/* These take no pointer and do not return. */
static const char LEFT_OUT[] = "@(exit|exit_group|*sigreturn|breakpoint|uretprobe)";

/* These would block, end or cripple the process, so a filter gives the kernel's answer. */
static const char FILTERED[] =
    "@(pause|*sleep*|*poll|ppoll*|*select*|futex*|*fork|clone*|sig!(altstack)|rt_sig*|*kill|alarm|"
    "setitimer|"
    "timer_create|ptrace|mmap*|mremap|munmap|*mprotect|madvise|remap_file_pages|shmat|brk|"
    "*prctl|seccomp|setrlimit|prlimit64|set_t*|rseq|personality|unshare|usr26|usr32|"
    "msgsnd|msgrcv|sem*op*|fallocate|close_range)";

static void sweep(const struct entry *entry)
{
    fprintf(results, "%s", entry->name);
    for (int round = 0; round < ROUNDS; round++) {
        unsigned long a[6];
        fresh_garbage(round);
        for (size_t i = 0; i < COUNT(a); i++)
            a[i] = round ? (unsigned long)garbage_word() : (uintptr_t)garbage;
        note_result(syscall(entry->number, a[0], a[1], a[2], a[3], a[4], a[5]));
    }
    fputc('\n', results);
    fflush(results);
}

static void replace_low_descriptors(void)
{
    for (int fd = 0; fd < 4 + 2 * ROUNDS; fd++)
        close(fd);
    must(ftruncate(must(memfd_create("sweep", MFD_ALLOW_SEALING)), 100));
#ifdef __arm__
    /* Debian's armmp kernel never returns from a write whose buffer ends after 3 bytes. */
    must(fcntl(0, F_ADD_SEALS, F_SEAL_WRITE));
#endif
    for (int fd = 1; fd < 4; fd++)
        must(dup(0));
}

int main(void)
{
    static struct entry entries[1000];
    uint32_t filtered[UINT8_MAX];
    size_t count = 0, filtered_count = 0;
    begin_sweep();
    for (struct entry entry; read_entry(&entry);) {
        if (strcmp(entry.kind, "syscall") != 0 || *entry.class ||
            !fnmatch(LEFT_OUT, entry.name, FNM_EXTMATCH))
            continue;
        entries[count++] = entry;
        if (!fnmatch(FILTERED, entry.name, FNM_EXTMATCH))
            filtered[filtered_count++] = entry.number;
    }
    must(mount("tmpfs", "/tmp", "tmpfs", 0, NULL));
    must(chdir("/tmp"));
    answer_by_filter(offsetof(struct seccomp_data, nr), filtered, filtered_count, EINVAL);
    must(setgid(NOBODY));
    must(setuid(NOBODY));
    for (size_t i = 0; i < count; i++) {
        replace_low_descriptors();
        sweep(&entries[i]);
    }
    return 0;
}
