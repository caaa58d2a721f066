/* Makes the simulated calls and judges them. */
#include "backend.h"
#include "wrappers/engine/wrap.h"

#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define MAX_REPLY_BYTES 16384

static struct {
    struct dc_syscall syscall;
    kernel_function *kernel;
    const char *prefix;
} latest;

static struct {
    unsigned char *address;
    unsigned char before;
} replied[MAX_REPLY_BYTES];
static size_t replied_count;

static const char *awaited_warning;
static unsigned checks, failures, quick_runs;

__attribute__((format(printf, 3, 4))) static void check(struct source_line where, bool holds,
                                                        const char *format, ...)
{
    checks++;
    if (holds)
        return;
    failures++;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", where.file, where.line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

void reply_bytes(void *to, const void *from, size_t size)
{
    if (size > MAX_REPLY_BYTES - replied_count)
        errx(2, "a reply has more than %d bytes", MAX_REPLY_BYTES);
    for (unsigned char *byte = to; byte < (unsigned char *)to + size; byte++) {
        replied[replied_count].address = byte;
        replied[replied_count++].before = *byte;
    }
    memcpy(to, from, size);
}

static long play_kernel(const struct dc_syscall *syscall, void *context)
{
    long argument = syscall->registers[syscall->number == SYS_ioctl ? 2 : 1];
    return latest.kernel ? latest.kernel((void *)argument) : 0;
}

/* Returns how many of the bytes that the kernel wrote were left unmarked. */
static size_t take_back_reply(void)
{
    size_t unmarked = 0;
    while (replied_count) {
        unsigned char *byte = replied[--replied_count].address;
        *byte = replied[replied_count].before;
        unmarked += !count_marked(SPAN(*byte));
    }
    return unmarked;
}

static void compare_quick_run(struct source_line where)
{
    static struct run ordinary;
    ordinary = run;
    run = (struct run){.faulty = ordinary.faulty, .fault = ordinary.fault};
    if (run_quickly(&latest.syscall, play_kernel)) {
        const char *difference = quick_difference(&ordinary);
        check(where, !difference, "the quick wrapper differs: %s", difference);
        take_back_reply();
        quick_runs++;
    }
    run = ordinary;
}

/* Returns what take_back_reply does. */
static size_t run_latest(struct source_line where, struct span faulty, enum fault fault)
{
    run = (struct run){.faulty = faulty, .fault = fault};
    dc_wrap_syscall(&latest.syscall, play_kernel, NULL);
    size_t unmarked = take_back_reply();
    compare_quick_run(where);
    return unmarked;
}

static size_t run_without_fault(struct source_line where)
{
    return run_latest(where, (struct span){0}, UNSET);
}

void expect_warning(const char *text)
{
    awaited_warning = text;
}

void begin_call(struct source_line where, const char *prefix, kernel_function *kernel, long number,
                int fd, long second, long third)
{
    latest.syscall = (struct dc_syscall){.number = number, .registers = {fd, second, third}};
    latest.kernel = kernel;
    latest.prefix = prefix;
    size_t unmarked = run_without_fault(where);
    check(where, !*run.reports, "false alarm: %s", run.reports);
    check(where, !unmarked, "%zu bytes that the kernel wrote were not marked", unmarked);
    check(where, awaited_warning ? strstr(run.warnings, awaited_warning) != NULL : !*run.warnings,
          "warned of '%s', not '%s'", run.warnings, awaited_warning ? awaited_warning : "");
    awaited_warning = NULL;
}

void expect_report(struct source_line where, struct span span, enum fault fault, const char *path)
{
    char expected[LOG_SIZE] = "";
    if (path)
        snprintf(expected, sizeof expected, "%s%s\n", strchr(".[", *path) ? latest.prefix : "",
                 path);
    run_latest(where, span, fault);
    check(where, !strcmp(run.reports, expected), "reported '%s', not '%s'", run.reports, expected);
}

void expect_marked(struct source_line where, struct span span, size_t marked)
{
    run_without_fault(where);
    size_t count = count_marked(span);
    check(where, count == marked, "%zu bytes were marked, not %zu", count, marked);
}

void expect_note(struct source_line where, const char *verb, const char *kind, int64_t id,
                 int64_t size)
{
    char expected[LOG_SIZE];
    snprintf(expected, sizeof expected, "%s %s %" PRId64 " of %" PRId64 " bytes\n", verb, kind, id,
             size);
    run_without_fault(where);
    check(where, strstr(run.notes, expected), "noted '%s', not '%s'", run.notes, expected);
}

int main(void)
{
    run_scenarios();
    printf("%u checks, %u failed; %u quick runs\n", checks, failures, quick_runs);
    return failures != 0;
}
