/* The format that ms_print and massif-visualizer read. */
#include "profile.h"

#include "runtime/options/options.h"

#include <inttypes.h>

/* Callers with a smaller share of a snapshot are summed up in one line. */
#define THRESHOLD_PERCENT 1

struct node {
    const struct dc_frame *frame;
    const char *label; /* on the first level: what kind of memory it is */
    uint64_t bytes;
    struct node *items;
    size_t count;
};

static struct node *child_for(struct node *parent, const struct dc_frame *frame, const char *label)
{
    for (size_t i = 0; i < parent->count; i++)
        if (parent->items[i].frame->location == frame->location &&
            strcmp(parent->items[i].label, label) == 0)
            return &parent->items[i];
    struct node *child = DC_APPEND(*parent);
    *child = (struct node){.frame = frame, .label = label};
    return child;
}

static void add_sample(struct node *node, const struct dc_trace *trace, uint64_t bytes)
{
    node->bytes += bytes;
    for (size_t i = 0; i < trace->count; i++) {
        node = child_for(node, &trace->items[i], i ? "" : trace->text);
        node->bytes += bytes;
    }
}

static int by_size(const void *a, const void *b)
{
    uint64_t first = ((const struct node *)a)->bytes, second = ((const struct node *)b)->bytes;
    return (first < second) - (first > second);
}

static void write_frame(FILE *output, const struct node *node)
{
    const struct dc_location *location = node->frame->location;
    fprintf(output, "0x%" PRIX64 ": ", node->frame->address);
    dc_put_name(output, location->function);
    if (*node->label)
        fprintf(output, " [%s]", node->label);
    fputs(location->file ? " (" : " (in ", output);
    dc_put_name(output, location->file ? lbasename(location->file) : location->module);
    fprintf(output, location->file ? ":%u)" : ")", location->line);
}

static void write_node(FILE *output, struct node *node, int depth, uint64_t threshold)
{
    if (node->count)
        qsort(node->items, node->count, sizeof *node->items, by_size);
    size_t shown = 0;
    uint64_t rest = 0;
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i].bytes >= threshold)
            shown++;
        else
            rest += node->items[i].bytes;
    fprintf(output, "%*sn%zu: %" PRIu64 " ", depth, "", shown + (rest > 0), node->bytes);
    if (node->frame)
        write_frame(output, node);
    else
        fputs("(heap allocation functions) malloc, mappings and device buffers", output);
    fputc('\n', output);
    for (size_t i = 0; i < shown; i++)
        write_node(output, &node->items[i], depth + 1, threshold);
    if (rest)
        fprintf(output,
                "%*sn0: %" PRIu64 " in %zu places, all below massif's threshold (%d.00%%)\n",
                depth + 1, "", rest, node->count - shown, THRESHOLD_PERCENT);
}

static void release(struct node *node)
{
    for (size_t i = 0; i < node->count; i++)
        release(&node->items[i]);
    free(node->items);
}

void dc_write_massif(FILE *output, const struct dc_profile *profile)
{
    fputs("desc: defcheck\ncmd: ", output);
    dc_put_name(output, profile->command);
    fprintf(output, "\ntime_unit: %s\n", dc_options.time_unit == DC_TIME_IN_BYTES ? "B" : "ms");
    for (size_t number = 0, next = 0; number < profile->snapshots.count; number++) {
        const struct dc_profile_snapshot *snapshot = &profile->snapshots.items[number];
        struct node root = {0};
        for (; next < snapshot->end; next++) {
            const struct dc_sample *sample = &profile->samples.items[next];
            add_sample(&root, &profile->stacks.items[sample->stack], sample->bytes);
        }
        const char *tree = snapshot->is_peak ? "peak" : "detailed";
        fprintf(output,
                "#-----------\nsnapshot=%zu\n#-----------\ntime=%" PRIu64 "\nmem_heap_B=%" PRIu64
                "\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=%s\n",
                number, snapshot->time, root.bytes, root.bytes ? tree : "empty");
        if (root.bytes)
            write_node(output, &root, 0, root.bytes * THRESHOLD_PERCENT / 100);
        release(&root);
    }
}
