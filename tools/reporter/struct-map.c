#include "struct-map.h"

#include "members.h"
#include "support.h"

#include <dwarf.h>
#include <inttypes.h>
#include <limits.h>

#define MAX_DEPTH 4 /* deeper structs are one row */
#define ROWS_AROUND 12
#define COLUMNS 16

struct row {
    struct dc_extent extent;
    char *name; /* NULL for padding */
};

struct map {
    struct dc_frame_view *frame;
    const struct dc_unset_bits *unset;
    Dwarf_Word start; /* the struct's address */
    struct row *items;
    size_t count;
};

static bool is_struct(Dwarf_Die *type)
{
    return dwarf_tag(type) == DW_TAG_structure_type || dwarf_tag(type) == DW_TAG_class_type;
}

static void add_padding_up_to(struct map *map, Dwarf_Word offset)
{
    Dwarf_Word covered = map->count ? map->items[map->count - 1].extent.end : 0;
    if (covered < offset)
        DC_APPEND(*map)->extent = (struct dc_extent){.start = covered, .end = offset};
}

static void add_members(struct map *map, Dwarf_Die *structure, Dwarf_Word base, const char *prefix,
                        int depth)
{
    Dwarf_Die member, type;
    for (int missing = dwarf_child(structure, &member); !missing;
         missing = dwarf_siblingof(&member, &member)) {
        struct dc_extent extent;
        if (!dc_extent_of(map->frame, &member, &extent) || extent.start == extent.end)
            continue;
        extent.start += base;
        extent.end += base;
        const char *own = dwarf_tag(&member) == DW_TAG_member ? dwarf_diename(&member) : NULL;
        bool is_opened = depth < MAX_DEPTH && dc_type_of(&member, &type) && is_struct(&type);
        char *name = is_opened ? concat(prefix, own ? own : "", own ? "." : "", NULL)
                               : concat(prefix, own ? own : "(unnamed)", NULL);
        if (is_opened) {
            add_members(map, &type, extent.start, name, depth + 1);
            free(name);
        } else {
            add_padding_up_to(map, extent.start);
            *DC_APPEND(*map) = (struct row){extent, name};
        }
    }
}

/* A bit field shares its first and last byte with others. */
static unsigned own_bits(const struct dc_extent *extent, Dwarf_Word offset)
{
    unsigned bits = 0;
    for (unsigned bit = 0; bit < CHAR_BIT; bit++) {
        Dwarf_Word position = (offset - extent->start) * CHAR_BIT + bit - extent->first_bit;
        bits |= (unsigned)(!extent->bits || position < extent->bits) << bit;
    }
    return bits;
}

/* For the bytes from `first` up to `end`. Of a large struct, only those near the report are known.
 */
static char symbol_for(const struct map *map, const struct dc_extent *extent, Dwarf_Word first,
                       Dwarf_Word end)
{
    Dwarf_Word known = 0;
    for (size_t i = 0; i < dc_min(map->unset->size, sizeof map->unset->masks); i++) {
        Dwarf_Word offset = map->unset->start + i - map->start;
        if (offset < first || offset >= end)
            continue;
        if (map->unset->masks[i] & own_bits(extent, offset))
            return 'X';
        known++;
    }
    return known == end - first ? '.' : '?';
}

static bool is_reported(const struct map *map, const struct dc_extent *extent)
{
    Dwarf_Word first = map->frame->question.address - map->start;
    Dwarf_Word end = first + map->unset->reported_length;
    return symbol_for(map, extent, first > extent->start ? first : extent->start,
                      end < extent->end ? end : extent->end) == 'X';
}

static void draw_row(FILE *stream, const struct map *map, const struct row *row)
{
    const struct dc_extent *extent = &row->extent;
    Dwarf_Word size = extent->end - extent->start, columns = size < COLUMNS ? size : COLUMNS;
    char picture[COLUMNS + 1] = "";
    for (Dwarf_Word i = 0; i < columns; i++)
        picture[i] = symbol_for(map, extent, extent->start + size * i / columns,
                                extent->start + size * (i + 1) / columns);
    fprintf(stream, "\n%6" PRIu64 "  %-*s  %s", extent->start, COLUMNS, picture,
            row->name ? row->name : "(padding)");
    if (extent->bits)
        fprintf(stream, ":%u", extent->bits);
    else if (size > COLUMNS)
        fprintf(stream, ", %" PRIu64 " bytes", size);
    if (is_reported(map, extent))
        fputs("  <-- reported", stream);
}

static void draw_title(FILE *stream, Dwarf_Die *holder, Dwarf_Die *type, Dwarf_Word size)
{
    Dwarf_Attribute attribute;
    Dwarf_Die alias;
    fputs("Map of ", stream);
    if (dwarf_diename(type))
        fprintf(stream, "%s %s", dwarf_tag(type) == DW_TAG_class_type ? "class" : "struct",
                dwarf_diename(type));
    else if (dwarf_formref_die(dwarf_attr_integrate(holder, DW_AT_type, &attribute), &alias) &&
             dwarf_diename(&alias))
        fputs(dwarf_diename(&alias), stream);
    else
        fputs("the struct", stream);
    fprintf(stream, ", %" PRIu64 " bytes ('X' is unset, '.' is set):", size);
}

static void draw_rows(FILE *stream, const struct map *map, Dwarf_Word offset)
{
    size_t middle = 0;
    while (middle + 1 < map->count && map->items[middle].extent.end <= offset)
        middle++;
    size_t first = middle - dc_min(middle, ROWS_AROUND);
    size_t end = dc_min(map->count, first + 2 * (size_t)ROWS_AROUND + 1);
    if (first)
        fprintf(stream, "\n        (%zu more)", first);
    for (size_t i = first; i < end; i++)
        draw_row(stream, map, &map->items[i]);
    if (end < map->count)
        fprintf(stream, "\n        (%zu more)", map->count - end);
}

char *dc_draw_struct(struct dc_frame_view *frame, Dwarf_Die *holder, Dwarf_Word offset,
                     const struct dc_unset_bits *unset)
{
    Dwarf_Die whole = *holder, type;
    Dwarf_Word size;
    if (!dc_type_of(&whole, &type))
        return NULL;
    for (int depth = 0; depth < MAX_DEPTH && dwarf_tag(&type) == DW_TAG_array_type; depth++) {
        whole = type;
        if (!dc_type_of(&whole, &type))
            return NULL;
    }
    if (!is_struct(&type) || dwarf_aggregate_size(&type, &size) != 0 || !size)
        return NULL;
    offset %= size;
    struct map map = {frame, unset, frame->question.address - offset, NULL, 0};
    add_members(&map, &type, 0, "", 0);
    add_padding_up_to(&map, size);

    struct dc_buffer text;
    draw_title(dc_buffer_open(&text), &whole, &type, size);
    draw_rows(text.stream, &map, offset);
    for (size_t i = 0; i < map.count; i++)
        free(map.items[i].name);
    free(map.items);
    return dc_buffer_close(&text);
}
