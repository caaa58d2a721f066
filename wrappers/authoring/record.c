/* --record-ioctls. docs/writing-a-spec.md describes the file. */
#include "authoring.h"

#include "runtime/options/options.h"
#include "runtime/shadow/ranges.h"
#include "wrappers/engine/fd-identity.h"

struct recording {
    struct dc_reach reach;
    uint8_t before[DC_MAX_REACHED][DC_MAX_REACHED_SIZE];
    bool was_set[DC_MAX_REACHED][DC_MAX_REACHED_SIZE];
    char line[DC_MAX_REACHED * (DC_MAX_REACHED_SIZE + 8) + 512];
};

static void look_before(struct recording *recording, size_t index)
{
    struct dc_reached *part = &recording->reach.parts[index];
    size_t size = 0;
    for (; size < dc_min(part->size, DC_MAX_REACHED_SIZE) &&
           dc_backend_read(&recording->before[index][size], part->address + size, 1);
         size++)
        recording->was_set[index][size] = true;
    part->size = size;
    struct dc_bad_run found;
    if (dc_find_unaddressable(part->address, size, &found))
        size = found.offset;
    for (size_t at = 0; at < size && dc_find_undefined(part->address + at, size - at, &found);) {
        size_t end = at + found.offset + dc_max(found.length, 1);
        for (at += found.offset; at < end; at++)
            recording->was_set[index][at] = false;
    }
}

static void add_map(struct dc_text *line, const struct recording *recording, size_t index)
{
    const struct dc_reached *part = &recording->reach.parts[index];
    if (index)
        dc_text_format(line, "\t%zu:", part->pointer_offset);
    for (size_t at = 0; at < part->size; at++) {
        uint8_t now = recording->before[index][at];
        dc_backend_read(&now, part->address + at, 1);
        bool has_changed = now != recording->before[index][at];
        dc_text_format(line, "%c", (recording->was_set[index][at] ? "sb" : "-w")[has_changed]);
    }
}

static void add_field(struct dc_text *line, const char *text)
{
    for (; *text; text++)
        dc_text_format(line, "%c", (unsigned char)*text < ' ' ? '?' : *text);
    dc_text_add(line, "\t");
}

static void write_down(struct recording *recording, const struct dc_call *call)
{
    int fd = (int)call->shared.arguments[0];
    char path[128];
    struct dc_text line = DC_TEXT(recording->line);
    dc_read_fd_path(fd, path, sizeof path);
    dc_text_format(&line, "ioctl\t" DEFCHECK_ABI "\t0x%x\t", (uint32_t)call->shared.arguments[1]);
    add_field(&line, path);
    add_field(&line, dc_fd_identity(fd)->driver);
    for (size_t i = 0; i < recording->reach.count; i++)
        add_map(&line, recording, i);
    dc_text_add(&line, "\n");
    dc_append_line(dc_options.record_ioctls, &line);
}

long dc_perform_and_record(struct dc_call *call, dc_syscall_performer *perform, void *context)
{
    struct recording *recording = dc_pages_map(sizeof *recording);
    if (!recording)
        return dc_make_call(call, perform, context);
    dc_find_reach(call, &recording->reach);
    for (size_t i = 0; i < recording->reach.count; i++)
        look_before(recording, i);
    long result = dc_make_call(call, perform, context);
    if (!dc_failed(result))
        write_down(recording, call);
    dc_pages_unmap(recording, sizeof *recording);
    return result;
}
