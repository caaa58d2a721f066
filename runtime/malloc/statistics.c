/* The functions that describe and tune libc's heap, for ours. Large blocks count as mapped. */
#include "extents.h"
#include "family.h"
#include "large-slots.h"
#include "policy.h"
#include "slots.h"
#include "spans.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>

static struct mallinfo2 describe(void)
{
    struct dc_slot_totals slots = dc_slots_count();
    struct dc_large_totals large = dc_large_slots_count();
    size_t dirty = dc_dirty_bytes(), size = dc_max(dc_span_bytes + dirty, slots.taken_bytes);
    return (struct mallinfo2){.arena = size,
                              .ordblks = slots.free_slots,
                              .hblks = large.blocks,
                              .hblkhd = large.bytes,
                              .uordblks = slots.taken_bytes,
                              .fordblks = size - slots.taken_bytes,
                              .keepcost = dirty};
}

static struct mallinfo describe_in_ints(void)
{
    struct mallinfo2 heap = describe();
    return (struct mallinfo){.arena = (int)heap.arena,
                             .ordblks = (int)heap.ordblks,
                             .hblks = (int)heap.hblks,
                             .hblkhd = (int)heap.hblkhd,
                             .uordblks = (int)heap.uordblks,
                             .fordblks = (int)heap.fordblks,
                             .keepcost = (int)heap.keepcost};
}

static void print_sizes(const char *title, size_t system, size_t in_use)
{
    fprintf(stderr, "%s:\nsystem bytes     = %10zu\nin use bytes     = %10zu\n", title, system,
            in_use);
}

static void print_text(void)
{
    struct mallinfo2 heap = describe();
    struct dc_large_totals large = dc_large_slots_count();
    print_sizes("Arena 0", heap.arena, heap.uordblks);
    print_sizes("Total (incl. mmap)", heap.arena + heap.hblkhd, heap.uordblks + heap.hblkhd);
    fprintf(stderr, "max mmap regions = %10zu\nmax mmap bytes   = %10zu\n", large.most_blocks,
            large.most_bytes);
}

static void print_xml_total(FILE *stream, const char *type, size_t count, size_t size)
{
    fprintf(stream, "<total type=\"%s\" count=\"%zu\" size=\"%zu\"/>\n", type, count, size);
}

static void print_xml_sums(FILE *stream, const struct mallinfo2 *heap, bool with_mapped)
{
    print_xml_total(stream, "fast", 0, 0);
    print_xml_total(stream, "rest", heap->ordblks, heap->fordblks);
    if (with_mapped)
        print_xml_total(stream, "mmap", heap->hblks, heap->hblkhd);
    fprintf(stream,
            "<system type=\"current\" size=\"%zu\"/>\n<system type=\"max\" size=\"%zu\"/>\n"
            "<aspace type=\"total\" size=\"%zu\"/>\n<aspace type=\"mprotect\" size=\"%zu\"/>\n",
            heap->arena, dc_max(heap->arena, dc_most_span_bytes), heap->arena, heap->arena);
}

/* The compiler would turn fputs into fwrite, whose stand-in lies in a higher layer. */
static void print_tags(FILE *stream, const char *tags)
{
    fprintf(stream, "%.*s", (int)strlen(tags), tags);
}

static int print_xml(int options, FILE *stream)
{
    if (options)
        return EINVAL;
    struct mallinfo2 heap = describe();
    print_tags(stream, "<malloc version=\"1\">\n<heap nr=\"0\">\n<sizes>\n</sizes>\n");
    print_xml_sums(stream, &heap, false);
    print_tags(stream, "</heap>\n");
    print_xml_sums(stream, &heap, true);
    print_tags(stream, "</malloc>\n");
    return 0;
}

static int trim(size_t pad)
{
    dc_slots_release_quarantines();
    bool any = dc_large_slots_release_quarantine();
    any |= dc_arenas_purge(true);
    size_t dirty = dc_dirty_bytes();
    dc_extents_trim(pad);
    return any || dc_dirty_bytes() < dirty;
}

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

DC_FAMILY_MEMBER(struct mallinfo, mallinfo, (void), (), describe_in_ints(), DC_CALL)
DC_FAMILY_MEMBER(struct mallinfo, __libc_mallinfo, (void), (), describe_in_ints(), DC_CALL)
DC_FAMILY_MEMBER(struct mallinfo2, mallinfo2, (void), (), describe(), DC_CALL)
DC_FAMILY_MEMBER(void, malloc_stats, (void), (), print_text(), DC_CALL)
DC_FAMILY_MEMBER(int, malloc_info, (int options, FILE *stream), (options, stream),
                 print_xml(options, stream), DC_CALL)
DC_FAMILY_MEMBER(int, malloc_trim, (size_t pad), (pad), trim(pad), DC_CALL)
DC_FAMILY_MEMBER(int, mallopt, (int parameter, int value), (parameter, value),
                 dc_policy_set(parameter, value), DC_CALL)
DC_FAMILY_MEMBER(int, __libc_mallopt, (int parameter, int value), (parameter, value),
                 dc_policy_set(parameter, value), DC_CALL)
