#include "wording.h"

#include "struct-map.h"
#include "suspects.h"

#include "runtime/base/text.h"
#include "runtime/shadow/origin.h"
#include "runtime/shadow/pattern.h"

#include <inttypes.h>
#include <string.h>

static const struct error_style {
    const char *kind;
    const char *suppression_kind;
    const char *headline;  /* NULL if the error brings its own */
    const char *bad_bytes; /* what the bytes of a range are; NULL if there is no range */
    bool has_origin;
} styles[] = {
    [DC_ERROR_PARAM_UNDEFINED] = {"SyscallParam", "Param", "points to uninitialised byte(s)",
                                  "uninitialised", true},
    [DC_ERROR_PARAM_UNADDRESSABLE] = {"SyscallParam", "Param", "points to unaddressable byte(s)",
                                      "unaddressable", false},
    [DC_ERROR_PARAM_VALUE] = {"SyscallParam", "Param", "contains uninitialised byte(s)", NULL,
                              true},
    [DC_ERROR_CONDITION] = {"UninitCondition", "Cond",
                            "Conditional jump or move depends on uninitialised value(s)", NULL,
                            true},
    [DC_ERROR_VALUE] = {"UninitValue", "Value", "Use of uninitialised value of size", NULL, true},
    [DC_ERROR_INVALID_READ] = {"InvalidRead", "Addr", "Invalid read of size", NULL, false},
    [DC_ERROR_INVALID_WRITE] = {"InvalidWrite", "Addr", "Invalid write of size", NULL, false},
    [DC_ERROR_OVERLAP] = {"Overlap", "Overlap", "Source and destination overlap in", NULL, false},
    [DC_ERROR_INVALID_FREE] = {"InvalidFree", "Free",
                               "Invalid free() / delete / delete[] / realloc()", NULL, false},
    [DC_ERROR_MISMATCHED_FREE] = {"MismatchedFree", "Free",
                                  "Mismatched free() / delete / delete []", NULL, false},
    [DC_ERROR_MISMATCHED_SIZE] = {"MismatchedAllocateDeallocateSize", "SizeMismatch", NULL, NULL,
                                  false},
    [DC_ERROR_MISMATCHED_ALIGNMENT] = {"MismatchedAllocateDeallocateAlignment", "AlignMismatch",
                                       NULL, NULL, false},
    [DC_ERROR_FISHY_VALUE] = {"FishyValue", "FishyValue", NULL, NULL, false},
    [DC_ERROR_REALLOC_SIZE_ZERO] = {"ReallocSizeZero", "ReallocZero", "realloc() with size 0", NULL,
                                    false},
    [DC_ERROR_INVALID_SIZE] = {"InvalidSize", "BadSize", NULL, NULL, false},
    [DC_ERROR_INVALID_ALIGNMENT] = {"InvalidAlignment", "BadAlign", NULL, NULL, false},
    [DC_ERROR_CLIENT_UNDEFINED] = {"ClientCheck", "User",
                                   "Uninitialised byte(s) found during client check request",
                                   "uninitialised", true},
    [DC_ERROR_CLIENT_UNADDRESSABLE] = {"ClientCheck", "User",
                                       "Unaddressable byte(s) found during client check request",
                                       "unaddressable", false},
};

static bool is_invalid_access(const struct dc_error *error)
{
    return error->kind == DC_ERROR_INVALID_READ || error->kind == DC_ERROR_INVALID_WRITE;
}

/* Suppressions know only the sizes of machine loads and stores. */
static size_t size_in_suppression(size_t size)
{
    enum {
        LARGEST = 32
    };
    return size && size <= LARGEST && !(size & (size - 1)) ? size : 1;
}

static void word_headline(struct dc_worded_error *worded, const struct dc_error *error,
                          dc_stack_id stack)
{
    const struct error_style *style = &styles[error->kind];
    struct dc_text headline = DC_TEXT(worded->headline);
    struct dc_text suppression_kind = DC_TEXT(worded->suppression_kind);
    worded->report = (struct dc_report){.kind = style->kind,
                                        .suppression_kind = suppression_kind.data,
                                        .function = error->function};
    if (strcmp(style->suppression_kind, "Param") == 0) {
        worded->report.suppression_detail = error->param;
        dc_text_format(&headline, "%s param %.*s ", error->is_of_function ? "Function" : "Syscall",
                       300, error->param);
    }
    if (error->kind == DC_ERROR_FISHY_VALUE)
        worded->report.suppression_detail = error->param;
    dc_text_add(&headline, style->headline ? style->headline : error->headline);
    dc_text_add(&suppression_kind, style->suppression_kind);
    if (error->kind == DC_ERROR_VALUE || is_invalid_access(error)) {
        dc_text_format(&headline, " %zu", error->size);
        /* The size is not known of a write that is found afterwards, nor of libc's accesses. */
        if (error->kind == DC_ERROR_VALUE || (!error->block && !error->function))
            dc_text_format(&suppression_kind, "%zu", size_in_suppression(error->size));
    }
    if (error->call)
        dc_text_format(&headline, " %s", error->call);
    dc_report_add(&worded->report, headline.data, stack);
}

static void word_bytes(struct dc_worded_error *worded, const struct dc_error *error)
{
    const char *bad_bytes = styles[error->kind].bad_bytes;
    const struct dc_bad_run *found = &error->bad;
    struct dc_text text = DC_TEXT(worded->bytes);
    if (bad_bytes && found->length == 1)
        dc_text_format(&text, "Byte %zu of %zu is %s", found->offset, error->size, bad_bytes);
    else if (bad_bytes && found->length)
        dc_text_format(&text, "Bytes %zu-%zu of %zu are %s", found->offset,
                       found->offset + found->length - 1, error->size, bad_bytes);
    if (error->detail && *error->detail)
        dc_text_format(&text, "%s%s", text.length ? "; " : "", error->detail);
    if (text.length)
        dc_report_add(&worded->report, text.data, error->detail_stack);
}

static void add_variable(struct dc_text *text, const struct dc_origin *variable)
{
    if (variable->variable && *variable->variable)
        dc_text_format(text, "variable '%s'", variable->variable);
    else
        dc_text_add(text, "an unnamed variable");
    if (variable->function && *variable->function)
        dc_text_format(text, " in %s", variable->function);
    if (variable->file && *variable->file) {
        const char *last_slash = strrchr(variable->file, '/');
        dc_text_format(text, " (%s:%u)", last_slash ? last_slash + 1 : variable->file,
                       variable->line);
    }
}

static void add_position(struct dc_text *text, uintptr_t address,
                         const struct dc_container *container)
{
    size_t offset = address - container->start;
    if (address < container->start)
        dc_text_format(text, "%zu bytes before ", -offset);
    else if (offset >= container->size)
        dc_text_format(text, "%zu bytes after ", offset - container->size);
    else
        dc_text_format(text, "%zu bytes inside ", offset);
}

static void add_variable_or_frame(struct dc_text *text, const struct dc_stack_spot *spot)
{
    const struct dc_frame_answer *contents = &spot->contents;
    if (contents->size)
        add_variable(text, &(struct dc_origin){.variable = contents->variable,
                                               .function = contents->function,
                                               .file = contents->file,
                                               .line = contents->line});
    else if (*contents->function)
        dc_text_format(text, "the frame of %s (%s)", contents->function, contents->file);
    else
        dc_text_format(text, "the frame of the function at 0x%" PRIXPTR " (%s)", spot->code,
                       contents->file);
}

static void add_part(struct dc_text *text, const struct dc_frame_answer *contents)
{
    if (*contents->part)
        dc_text_format(text, ", in %s'%s%s'", contents->is_padding ? "the padding after " : "",
                       contents->variable, contents->part);
}

static void add_stack_spot(struct dc_text *text, const struct dc_stack_spot *spot)
{
    if (spot->contents.size)
        dc_text_format(text, "%zu bytes inside ", (size_t)spot->contents.offset);
    else
        dc_text_add(text, "in ");
    add_variable_or_frame(text, spot);
    dc_text_add(text, spot->is_other_threads ? ", on another thread's stack" : ", on the stack");
    add_part(text, &spot->contents);
}

static struct dc_container word_address(struct dc_worded_error *worded,
                                        const struct dc_error *error, struct dc_stack_spot *spot)
{
    uintptr_t address = error->address + error->bad.offset;
    struct dc_container container = error->block ? *error->block : dc_describe_address(address);
    struct dc_text text = DC_TEXT(worded->address);
    dc_text_format(&text, "Address 0x%" PRIXPTR " is ", address);
    if (container.kind == DC_CONTAINER_HEAP_BLOCK || container.kind == DC_CONTAINER_FREED_BLOCK) {
        bool is_freed = container.kind == DC_CONTAINER_FREED_BLOCK;
        add_position(&text, address, &container);
        dc_text_format(&text, "a block of size %zu %s", container.size,
                       is_freed ? "free'd" : "alloc'd");
        dc_report_add(&worded->report, text.data, is_freed ? container.freed : container.allocated);
        if (is_freed && container.allocated)
            dc_report_add(&worded->report, "Block was alloc'd at", container.allocated);
        return container;
    }
    if (container.kind == DC_CONTAINER_STACK_VARIABLE) {
        struct dc_origin variable = dc_origin_get(container.variable);
        add_position(&text, address, &container);
        add_variable(&text, &variable);
        dc_text_add(&text, ", on the stack");
    } else if (container.kind == DC_CONTAINER_UNMAPPED) {
        dc_text_add(&text, "not stack'd, malloc'd or (recently) free'd");
    } else if (dc_find_stack_spot(address, spot)) {
        add_stack_spot(&text, spot);
        worded->report.origin_module = spot->code;
    } else {
        *spot = (struct dc_stack_spot){0};
        dc_text_add(&text, "not in a heap block");
    }
    dc_report_add(&worded->report, text.data, 0);
    return container;
}

static void word_origin(struct dc_worded_error *worded, const struct dc_bad_run *found,
                        const struct dc_container *container)
{
    struct dc_origin origin = dc_origin_get(found->origin);
    struct dc_text text = DC_TEXT(worded->origin);
    dc_text_format(&text, "Uninitialised value was %screated by ",
                   found->origin_is_guess ? "probably " : "");
    switch (origin.kind) {
    case DC_ORIGIN_UNKNOWN:
        return;
    case DC_ORIGIN_HEAP:
        if (container->kind == DC_CONTAINER_HEAP_BLOCK && container->allocated == origin.stack)
            return;
        dc_text_add(&text, "a heap allocation");
        break;
    case DC_ORIGIN_STACK:
        worded->report.origin_module = origin.module_address;
        if (container->kind == DC_CONTAINER_STACK_VARIABLE && container->variable == found->origin)
            return;
        dc_text_add(&text, "a stack allocation: ");
        add_variable(&text, &origin);
        origin.stack = 0;
        break;
    case DC_ORIGIN_CLIENT_REQUEST:
        dc_text_add(&text, "a client request");
        break;
    case DC_ORIGIN_CAUSE:
        dc_text_add(&text, origin.cause);
        break;
    }
    dc_report_add(&worded->report, text.data, origin.stack);
}

/* Fresh memory holds the byte of the pattern that its address calls for. */
static bool has_moved(uintptr_t address)
{
    return *(const uint8_t *)address != ((const uint8_t *)&dc_pattern)[address % sizeof dc_pattern];
}

static struct dc_unset_bytes unset_in_memory(const struct dc_error *error,
                                             const struct dc_container *container,
                                             const struct dc_stack_spot *spot)
{
    uintptr_t address = error->address + error->bad.offset;
    const struct dc_frame_answer *contents = &spot->contents;
    bool is_checked_variable = container->kind == DC_CONTAINER_STACK_VARIABLE;
    return (struct dc_unset_bytes){
        .bytes = (const uint8_t *)address,
        .length = error->bad.length,
        .has_neighbours = true,
        .is_surely_a_copy = !spot->code || has_moved(address),
        .names = {error->param, contents->part},
        .variable_start = is_checked_variable ? container->start : address - contents->offset,
        .variable_size =
            is_checked_variable ? container->size : dc_max(contents->size, error->bad.length),
    };
}

static struct dc_unset_bytes unset_in_argument(const struct dc_error *error)
{
    return (struct dc_unset_bytes){.bytes = (const uint8_t *)&error->value + error->bad.offset,
                                   .length = error->bad.length,
                                   .is_surely_a_copy = true,
                                   .names = {error->param}};
}

static void word_twins(struct dc_worded_error *worded, struct dc_unset_bytes unset)
{
    struct dc_twins twins;
    dc_find_twins(&unset, &twins);
    for (size_t i = 0; i < twins.count; i++) {
        const struct dc_twin *twin = &twins.items[i];
        struct dc_text text = DC_TEXT(worded->twins[i]);
        dc_text_add(&text, "Possible source, with the same unset bytes: ");
        add_variable_or_frame(&text, &twin->spot);
        add_part(&text, &twin->spot.contents);
        if (twin->others && *twin->spot.contents.part)
            dc_text_format(&text, " and %u more", twin->others);
        dc_report_add(&worded->report, text.data, 0);
    }
}

static void word_suspect(struct dc_worded_error *worded, const struct dc_error *error)
{
    uintptr_t address = styles[error->kind].bad_bytes ? error->address + error->bad.offset : 0;
    const struct dc_suspect *suspect = dc_find_suspect(address, error->bad.origin);
    if (!suspect)
        return;
    struct dc_text text = DC_TEXT(worded->suspect);
    dc_text_format(&text, "The unhandled ioctl 0x%x could reach this memory, and may have set it",
                   suspect->request);
    dc_report_add(&worded->report, text.data, suspect->stack);
}

static void word_map(struct dc_worded_error *worded, const struct dc_error *error)
{
    struct dc_text text = DC_TEXT(worded->map);
    dc_draw_struct_around(&text, error->address + error->bad.offset, error->bad.length);
    if (text.length)
        dc_report_add(&worded->report, text.data, 0);
}

void dc_word_error(struct dc_worded_error *worded, const struct dc_error *error, dc_stack_id stack)
{
    const struct error_style *style = &styles[error->kind];
    struct dc_container container = {.kind = DC_CONTAINER_UNKNOWN};
    struct dc_stack_spot spot = {0};
    word_headline(worded, error, stack);
    worded->report.needs_debug_data = error->needs_debug_data;
    word_bytes(worded, error);
    if (style->bad_bytes || is_invalid_access(error) || error->block ||
        error->kind == DC_ERROR_INVALID_FREE)
        container = word_address(worded, error, &spot);
    if (style->has_origin && error->bad.origin)
        word_origin(worded, &error->bad, &container);
    else if (style->has_origin && style->bad_bytes)
        word_twins(worded, unset_in_memory(error, &container, &spot));
    else if (error->kind == DC_ERROR_PARAM_VALUE && !error->bad.origin_is_guess)
        word_twins(worded, unset_in_argument(error));
    if (style->has_origin)
        word_suspect(worded, error);
    if (style->has_origin && style->bad_bytes)
        word_map(worded, error);
}
