/* What the process costs the kernel. */
#include "case.h"
#include <sys/resource.h>

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)
#define PAGE ((size_t)4096)

/* A figure of /proc/self/status, such as "VmRSS", in bytes. */
static inline size_t status_figure(const char *name)
{
    char line[256];
    size_t figure = SIZE_MAX;
    FILE *status = fopen("/proc/self/status", "r");
    NEED(status);
    while (fgets(line, sizeof line, status))
        if (!strncmp(line, name, strlen(name)))
            figure = strtoul(line + strlen(name) + 1, NULL, 10) * KIB;
    fclose(status);
    return figure;
}

static inline size_t count_mappings(void)
{
    size_t count = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    NEED(maps);
    for (int byte; (byte = getc(maps)) != EOF;)
        count += byte == '\n';
    fclose(maps);
    return count;
}

static inline int is_resident(const volatile void *address)
{
    unsigned char state = 0;
    return mincore((void *)((uintptr_t)address & -PAGE), PAGE, &state) == 0 && state & 1;
}

static inline int is_all(const volatile char *bytes, size_t size, char value)
{
    for (size_t i = 0; i < size; i += 509)
        if (bytes[i] != value)
            return 0;
    return bytes[size - 1] == value;
}

/* Whether `test` holds in a child, which survives it. */
#define HOLDS_IN_CHILD(test)                          \
    ({                                                \
        int child_status = 1;                         \
        if (fork() == 0)                              \
            _exit(!(test));                           \
        wait(&child_status) > 0 && child_status == 0; \
    })
