/* Where a leak search starts. */
#include "leaks.h"

#include "../checked/modules.h"
#include "../heap/block.h"
#include "../shadow/layout.h"
#include "../shadow/mappings.h"
#include "../stack/unwind.h"

#include "internal/proc-maps.h"

#include <string.h>
#include <unwind.h>

#define PAGEMAP_BATCH 256
#define PAGE_PRESENT_OR_SWAPPED (UINT64_C(3) << 62)
#define WORTH_ASKING_PAGEMAP ((size_t)1 << 20)

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));

#ifdef __x86_64__
static const int saved_registers[] = {3, 6, 12, 13, 14, 15};
#else
static const int saved_registers[] = {4, 5, 6, 7, 8, 9, 10, 11};
#endif

struct range {
    uintptr_t start, end;
};

struct caller {
    uintptr_t stack_pointer;
    uintptr_t registers[DC_COUNT(saved_registers)];
};

struct walk {
    struct dc_vector own_ranges, stack_bottoms;
    dc_root_visitor *visit;
    void *context;
};

/* The frames of exit and of defcheck lie over dead ones, whose stale pointers would hide leaks. */
static _Unwind_Reason_Code find_caller(struct _Unwind_Context *context, void *argument)
{
    struct caller *caller = argument;
    uintptr_t frame = dc_call_before(_Unwind_GetIP(context));
    caller->stack_pointer = dc_stack_pointer_of(context);
    for (size_t i = 0; i < DC_COUNT(saved_registers); i++)
        caller->registers[i] = _Unwind_GetGR(context, saved_registers[i]);
    return dc_is_runtime_code(frame) || dc_is_libc_code(frame) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void visit_readable(uintptr_t start, uintptr_t end, dc_root_visitor *visit, void *context)
{
    for (uintptr_t next; start < end; start = next) {
        next = dc_min(end, dc_round_down(start, DC_PAGE_SIZE) + DC_PAGE_SIZE);
        if (dc_is_readable(start, 1))
            visit(start, next, context);
    }
}

void dc_for_each_used_part(uintptr_t start, uintptr_t end, dc_root_visitor *visit, void *context)
{
    /* Under qemu-user the page map is the emulator's, and 32 bits need no short cut. */
    long fd =
        sizeof start == 8 && end - start >= WORTH_ASKING_PAGEMAP
            ? DC_SYSCALL(SYS_openat, AT_FDCWD, "/proc/thread-self/pagemap", O_RDONLY | O_CLOEXEC)
            : -1;
    uint64_t entries[PAGEMAP_BATCH] = {0};
    while (fd >= 0 && start < end &&
           DC_SYSCALL(SYS_pread64, fd, entries, sizeof entries,
                      start / DC_PAGE_SIZE * sizeof *entries) == sizeof entries)
        for (size_t i = 0; i < PAGEMAP_BATCH && start < end; i++) {
            uintptr_t next = dc_min(end, dc_round_down(start, DC_PAGE_SIZE) + DC_PAGE_SIZE);
            if (entries[i] & PAGE_PRESENT_OR_SWAPPED)
                visit_readable(start, next, visit, context);
            start = next;
        }
    visit_readable(start, end, visit, context);
    if (fd >= 0)
        DC_SYSCALL(SYS_close, fd);
}

static void visit_outside_heap(const struct walk *walk, uintptr_t start, uintptr_t end)
{
    for (uintptr_t next; start < end; start = next) {
        const struct dc_span *span = dc_span_at(start);
        next = span ? span->start + span->size : start;
        while (!span && next < end && !dc_span_at(next))
            next = dc_round_down(next, DC_SPAN_UNIT) + DC_SPAN_UNIT;
        if (!span)
            dc_for_each_used_part(start, dc_min(next, end), walk->visit, walk->context);
    }
}

static void visit_programs_part(const struct walk *walk, uintptr_t start, uintptr_t end)
{
    const struct range *own = walk->own_ranges.data;
    size_t count = DC_LENGTH(&walk->own_ranges, struct range);
    size_t index = dc_vector_rank(&walk->own_ranges, sizeof *own, start);
    for (index -= index > 0; index < count && own[index].start < end; index++) {
        visit_outside_heap(walk, start, own[index].start);
        start = dc_max(start, own[index].end);
    }
    visit_outside_heap(walk, start, end);
}

static bool is_device(const char *line)
{
    return strstr(line, " anon_inode:") || strstr(line, " /dmabuf") ||
           (strstr(line, " /dev/") && !strstr(line, " /dev/zero") && !strstr(line, " /dev/shm/"));
}

/* `guard_end` is where the last inaccessible mapping ended: a thread's stack lies above one. */
static void visit_mapping(const struct walk *walk, const char *line, uintptr_t *guard_end)
{
    uintptr_t start = dc_maps_take_address(&line), end = dc_maps_take_address(&line);
    if (line[0] != 'r')
        *guard_end = end;
    if (line[0] != 'r' || line[1] != 'w' || is_device(line) || !dc_shadow_covered(start, 1))
        return;
    size_t below = dc_vector_rank(&walk->stack_bottoms, sizeof start, start);
    if ((start == *guard_end || strstr(line, " [stack]")) &&
        below < DC_LENGTH(&walk->stack_bottoms, uintptr_t)) {
        uintptr_t bottom = ((const uintptr_t *)walk->stack_bottoms.data)[below];
        start = bottom < end ? bottom : start;
    }
    visit_programs_part(walk, start, end);
}

static void read_maps(struct dc_vector *text)
{
    long fd = dc_maps_open();
    for (long got = 1; got > 0;) {
        got = DC_SYSCALL(SYS_read, fd, dc_vector_extend(text, DC_PAGE_SIZE), DC_PAGE_SIZE);
        text->size -= DC_PAGE_SIZE - (got > 0 ? (size_t)got : 0);
    }
    DC_SYSCALL(SYS_close, fd);
    DC_PUSH(text, char) = '\0';
}

static void add_own_range(uintptr_t start, size_t size, void *ranges)
{
    DC_PUSH(ranges, struct range) = (struct range){start, start + size};
}

void dc_for_each_root(const struct dc_stopped_threads *others, bool with_caller,
                      dc_root_visitor *visit, void *context)
{
    struct walk walk = {.visit = visit, .context = context};
    if (with_caller) {
        struct caller caller = {0};
        _Unwind_Backtrace(find_caller, &caller);
        visit((uintptr_t)caller.registers, (uintptr_t)(&caller.registers + 1), context);
        DC_PUSH(&walk.stack_bottoms, uintptr_t) = caller.stack_pointer;
    }
    for (size_t i = 0; i < others->count; i++) {
        const struct dc_stopped_thread *thread = &others->items[i];
        visit((uintptr_t)&thread->registers, (uintptr_t)(&thread->registers + 1), context);
        DC_PUSH(&walk.stack_bottoms, uintptr_t) = dc_thread_stack_bottom(thread);
    }
    dc_vector_sort(&walk.stack_bottoms, sizeof(uintptr_t));

    struct dc_vector maps = {0};
    read_maps(&maps);
    add_own_range((uintptr_t)__ehdr_start, (size_t)(_end - __ehdr_start), &walk.own_ranges);
    dc_for_each_own_mapping(add_own_range, &walk.own_ranges);
    dc_vector_sort(&walk.own_ranges, sizeof(struct range));
    uintptr_t guard_end = 0;
    for (char *line = maps.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        visit_mapping(&walk, line, &guard_end);
    }
    dc_vector_release(&maps);
    dc_vector_release(&walk.own_ranges);
    dc_vector_release(&walk.stack_bottoms);
}
