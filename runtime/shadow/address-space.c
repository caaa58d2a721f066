#include "address-space.h"

#include "layout.h"

#include "runtime/base/text.h"
#include "runtime/blocks/block.h"
#include "runtime/process/maps.h"

extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char _end[] __attribute__((visibility("hidden")));

struct range {
    uintptr_t start, end;
};

static bool is_device(const char *name)
{
    return dc_starts_with(name, "anon_inode:") || dc_starts_with(name, "/dmabuf") ||
           (dc_starts_with(name, "/dev/") && !dc_starts_with(name, "/dev/zero") &&
            !dc_starts_with(name, "/dev/shm/"));
}

static void add_area(const struct dc_mapping *mapping, void *areas)
{
    if (dc_shadow_covered(mapping->start, 1))
        DC_PUSH(areas, struct dc_area) = (struct dc_area){
            .start = mapping->start,
            .end = mapping->end,
            .is_readable = mapping->is_readable,
            .is_writable = mapping->is_writable,
            .is_device = is_device(mapping->name),
            .is_main_stack = dc_starts_with(mapping->name, "[stack]"),
        };
}

static void add_own_range(uintptr_t start, size_t size, void *ranges)
{
    DC_PUSH(ranges, struct range) = (struct range){start, start + size};
}

bool dc_address_space_read(struct dc_address_space *space)
{
    *space = (struct dc_address_space){0};
    bool is_read = dc_for_each_mapping(add_area, &space->areas);
    add_own_range((uintptr_t)__ehdr_start, dc_round_up((size_t)(_end - __ehdr_start), DC_PAGE_SIZE),
                  &space->own_ranges);
    dc_for_each_own_mapping(add_own_range, &space->own_ranges);
    dc_vector_sort(&space->own_ranges, sizeof(struct range));
    return is_read;
}

void dc_address_space_release(struct dc_address_space *space)
{
    dc_vector_release(&space->areas);
    dc_vector_release(&space->own_ranges);
}

static void visit_outside_heap(uintptr_t start, uintptr_t end, dc_range_visitor *visit,
                               void *context)
{
    for (uintptr_t next; start < end; start = next) {
        const struct dc_span *span = dc_span_at(start);
        next = span ? dc_round_down(start, DC_SPAN_UNIT) + DC_SPAN_UNIT : start;
        while (!span && next < end && next >= start && !dc_span_at(next))
            next = dc_round_down(next, DC_SPAN_UNIT) + DC_SPAN_UNIT;
        next = next > start ? dc_min(next, end) : end;
        if (!span)
            visit(start, next, context);
    }
}

void dc_for_each_programs_part(const struct dc_address_space *space, uintptr_t start, uintptr_t end,
                               dc_range_visitor *visit, void *context)
{
    const struct range *own = space->own_ranges.data;
    size_t count = DC_LENGTH(&space->own_ranges, struct range);
    size_t index = dc_vector_rank(&space->own_ranges, sizeof *own, start);
    for (index -= index > 0; index < count && own[index].start < end; index++) {
        visit_outside_heap(start, own[index].start, visit, context);
        start = dc_max(start, own[index].end);
    }
    visit_outside_heap(start, end, visit, context);
}
