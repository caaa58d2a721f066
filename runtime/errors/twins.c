#include "twins.h"

#include "runtime/shadow/addressable.h"
#include "runtime/shadow/pattern.h"

#include <string.h>

#define MAX_FRAMES 32
#define MAX_FRAME_SIZE ((size_t)1 << 20)
#define MAX_QUESTIONS 512
#define MAX_QUESTIONS_FOR_A_VARIABLE 64

/* A longer run may have been put together from several fields. */
#define SOUGHT_LENGTH 4

/* Set bytes would match a shorter one by chance. */
#define SHORTEST_LENGTH 3

#define NEIGHBOURS 16
#define ENOUGH_NEIGHBOURS 8 /* fewer may be just the high bytes of two pointers */

struct search {
    const struct dc_unset_bytes *unset;
    struct dc_twins *twins;
    unsigned questions;
};

struct agreement {
    unsigned set_bytes;
    bool has_nonzero;
};

static void compare_outwards(const uint8_t *a, const uint8_t *b, ptrdiff_t direction,
                             struct agreement *agreement)
{
    for (int i = 0; i < NEIGHBOURS && *a == *b; i++, a += direction, b += direction) {
        bool is_set = !memchr(&dc_pattern, *a, sizeof dc_pattern);
        agreement->set_bytes += is_set;
        agreement->has_nonzero |= is_set && *a;
    }
}

static bool is_readable_around(const uint8_t *bytes, size_t length)
{
    return dc_is_readable((uintptr_t)bytes - NEIGHBOURS, length + 2 * (size_t)NEIGHBOURS);
}

static bool has_same_neighbours(const struct dc_unset_bytes *unset, const uint8_t *twin)
{
    struct agreement agreement = {0};
    size_t length = unset->length;
    if (!unset->has_neighbours || !is_readable_around(twin, length) ||
        !is_readable_around(unset->bytes, length))
        return false;
    compare_outwards(unset->bytes - 1, twin - 1, -1, &agreement);
    compare_outwards(unset->bytes + length, twin + length, 1, &agreement);
    return agreement.set_bytes >= ENOUGH_NEIGHBOURS && agreement.has_nonzero &&
           memcmp(unset->bytes, twin, length) == 0;
}

/* "flags" in "items[2].flags", in "attr->flags" and in "open(flags)". */
static const char *last_name(const char *path, size_t *length)
{
    const char *last = path;
    for (const char *at = path; *at; at++)
        last = strchr(".>(", *at) ? at + 1 : last;
    *length = strcspn(last, "[)");
    return last;
}

static bool has_member(const char *path, const char *name, size_t length)
{
    for (; (path = strchr(path, '.')); path++)
        if (strcspn(path + 1, ".[") == length && memcmp(path + 1, name, length) == 0)
            return true;
    return false;
}

static bool has_same_name(const struct dc_unset_bytes *unset, const struct dc_frame_answer *twin)
{
    for (size_t i = 0, length; i < DC_COUNT(unset->names); i++) {
        const char *name = last_name(unset->names[i] ? unset->names[i] : "", &length);
        if (has_member(twin->part, name, length) ||
            (!*twin->part && strlen(twin->variable) == length &&
             memcmp(twin->variable, name, length) == 0))
            return true;
    }
    return false;
}

static enum dc_likeness likeness_of_part(const struct dc_unset_bytes *unset, const uint8_t *twin,
                                         const struct dc_frame_answer *part)
{
    if (!part->size || part->is_padding || part->part_offset || part->part_size > unset->length ||
        !dc_is_readable((uintptr_t)twin, part->part_size) ||
        memcmp(twin, unset->bytes, part->part_size) != 0)
        return DC_UNLIKE;
    if (has_same_name(unset, part))
        return DC_LIKE_IN_NAME;
    bool fills_it = part->part_size >= dc_min(unset->length, SOUGHT_LENGTH);
    return unset->is_surely_a_copy && fills_it ? DC_LIKE_IN_SIZE : DC_UNLIKE;
}

static void keep(struct dc_twins *twins, enum dc_likeness likeness, const struct dc_twin *twin)
{
    if (likeness == DC_UNLIKE || likeness < twins->likeness)
        return;
    if (likeness > twins->likeness)
        twins->count = 0;
    twins->likeness = likeness;
    struct dc_twin *last = twins->count ? &twins->items[twins->count - 1] : NULL;
    if (last && last->variable_start == twin->variable_start)
        last->others++;
    else if (twins->count < DC_MAX_TWINS)
        twins->items[twins->count++] = *twin;
}

static void search_frame(struct search *search, const struct dc_program_frame *frame)
{
    const struct dc_unset_bytes *unset = search->unset;
    const uint8_t *at = (const uint8_t *)frame->live.stack_pointer;
    const uint8_t *end = (const uint8_t *)frame->end;
    size_t sought = dc_min(unset->length, SOUGHT_LENGTH);
    uintptr_t variable = 0, worth_asking_from = 0;
    unsigned questions_for_variable = 0;
    for (; (at = memmem(at, (size_t)(end - at), unset->bytes, sought)); at++) {
        uintptr_t address = (uintptr_t)at;
        struct dc_twin twin = {0};
        const struct dc_frame_answer *contents = &twin.spot.contents;
        if (address - unset->variable_start < unset->variable_size)
            continue;
        bool is_alike = has_same_neighbours(unset, at);
        if (!is_alike && address < worth_asking_from)
            continue;
        if (search->questions++ >= MAX_QUESTIONS ||
            !dc_describe_in_frame(frame, address, &twin.spot))
            return;
        twin.variable_start = contents->size ? address - contents->offset : frame->end;
        keep(search->twins,
             dc_max(likeness_of_part(unset, at, contents),
                    is_alike ? DC_LIKE_IN_NEIGHBOURS : DC_UNLIKE),
             &twin);

        questions_for_variable = variable == twin.variable_start ? questions_for_variable + 1 : 0;
        variable = twin.variable_start;
        if (!contents->has_debug_data)
            worth_asking_from = frame->end;
        else if (questions_for_variable >= MAX_QUESTIONS_FOR_A_VARIABLE)
            worth_asking_from = variable + contents->size;
        else
            worth_asking_from = address - contents->part_offset + contents->part_size;
    }
}

/* Bytes that were computed, or marked by a request, hold values that set bytes may have too. */
static bool is_telling(const struct dc_unset_bytes *unset)
{
    for (size_t i = 0; i < dc_min(unset->length, SOUGHT_LENGTH); i++)
        if (!memchr(&dc_pattern, unset->bytes[i], sizeof dc_pattern))
            return false;
    return unset->length >= SHORTEST_LENGTH;
}

void dc_find_twins(const struct dc_unset_bytes *unset, struct dc_twins *twins)
{
    struct dc_program_frame frames[MAX_FRAMES];
    struct search search = {unset, twins, 0};
    size_t count = is_telling(unset) ? dc_list_program_frames(frames, MAX_FRAMES) : 0;
    *twins = (struct dc_twins){0};
    for (const struct dc_program_frame *frame = frames; frame < frames + count; frame++) {
        size_t size = frame->end - frame->live.stack_pointer;
        if (size <= MAX_FRAME_SIZE && dc_is_readable(frame->live.stack_pointer, size))
            search_frame(&search, frame);
    }
}
