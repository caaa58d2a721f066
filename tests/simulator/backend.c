#include "backend.h"
#include "wrappers/backend/backend.h"

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LOG(log, ...) snprintf(strchr(log, '\0'), sizeof(log) - strlen(log), __VA_ARGS__)

struct run run;

static bool overlap(struct span a, struct span b)
{
    return a.size && b.size && (a.address - b.address < b.size || b.address - a.address < a.size);
}

size_t count_marked(struct span span)
{
    size_t count = 0;
    for (size_t byte = 0; byte < span.size; byte++) {
        size_t i = 0;
        while (i < run.mark_count && !overlap(run.marks[i], (struct span){span.address + byte, 1}))
            i++;
        count += i < run.mark_count;
    }
    return count;
}

/* A pipe refuses a wild address, under qemu-user too. */
bool dc_backend_read(void *to, uintptr_t from, size_t size)
{
    static int ends[2];
    if (!ends[1] && pipe(ends) != 0)
        err(2, "pipe");
    ssize_t passed = write(ends[1], (const void *)from, size);
    return passed > 0 && read(ends[0], to, passed) == (ssize_t)size;
}

bool dc_backend_satisfies(uintptr_t address, size_t size, enum dc_need need)
{
    char byte;
    if (!dc_backend_read(&byte, address, 1) || !dc_backend_read(&byte, address + size - 1, 1))
        return false;
    return !overlap(run.faulty, (struct span){address, size}) ||
           (run.fault == UNSET && need == DC_NEED_ADDRESSABLE);
}

void dc_backend_report_range(const struct dc_blame *blame, uintptr_t address, size_t size,
                             enum dc_need need)
{
    LOG(run.reports, "%s\n", blame->param);
}

void dc_backend_report_register(const struct dc_blame *blame, const struct dc_syscall *syscall,
                                unsigned index, size_t size)
{
    LOG(run.reports, "%s\n", blame->param);
}

void dc_backend_warn(const char *text)
{
    LOG(run.warnings, "%s\n", text);
}

void dc_backend_mark(uintptr_t address, size_t size)
{
    if (run.mark_count == MAX_MARKS)
        errx(2, "a call marked more than %d ranges", MAX_MARKS);
    run.marks[run.mark_count++] = (struct span){address, size};
}

void dc_backend_note(const struct dc_resource_note *note)
{
    if (note->succeeded)
        LOG(run.notes, "%s %s %" PRId64 " of %" PRId64 " bytes\n",
            note->released ? "releases" : "creates", note->kind, note->id, note->size);
}

/* Simulated devices have no rings. */
void dc_backend_before_judging(void (*catch_up)(void))
{
    (void)catch_up;
}
