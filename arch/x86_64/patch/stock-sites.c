/* Goes through the functions that .eh_frame_hdr lists. Code that is in none of them is not certain.
 */
#include "decoding.h"

#include "runtime/patch/elf-file.h"

#include <string.h>

/* Valgrind's marker: four rotations of rdi that add up to none, and xchg %rbx, %rbx. */
#define REQUEST "\x48\xc1\xc7\x03\x48\xc1\xc7\x0d\x48\xc1\xc7\x3d\x48\xc1\xc7\x33\x48\x87\xdb"
#define RUNNING_ON_VALGRIND "\x01\x10\x00\x00"
#define LONGEST_REQUEST_SETUP 128

/* A function's start is fetched so many functions before its turn. */
#define LOOK_AHEAD 4

/* More than this is not just the start-up stubs that every module has. */
#define MOST_CODE_WITHOUT_RULES 1024

/* Version 1, with the encodings that all linkers use: 32-bit distances, and a 32-bit count. */
#define TABLE_FORMAT "\x01\x1b\x03\x3b"

struct function_table {
    char format[4];
    int32_t rules;
    uint32_t count;
    struct {
        int32_t start, description;
    } entries[];
};

struct frame_description {
    uint32_t length, common_part;
    int32_t start;
    uint32_t size;
};

/* Gives the size of the code if none has its second byte before `end`. */
static size_t find_request(const struct dc_code *code, size_t start, size_t end)
{
    static const struct dc_bytes first_rotation = {{0xc1, 0xc7, 0x03}, {0xff, 0xff, 0xff}};
    for (size_t at = start + 1; (at = dc_find_bytes(code, at, end, first_rotation)) < end; at++)
        if (memcmp(code->bytes + at - 1, REQUEST, strlen(REQUEST)) == 0)
            return at - 1;
    return code->size;
}

/* Returns the offset of the first request after the function. */
static size_t plan_requests(const struct dc_function *function, size_t request)
{
    struct dc_planning *planning = function->planning;
    struct dc_instruction next = {.end = function->start};
    size_t setup = function->start;
    for (; request < function->end;
         request = find_request(&planning->code, request + 1, planning->code.size)) {
        while (next.end < request && dc_decode(function, next.end, &next))
            continue;
        if (next.end != request ||
            !dc_add_stock_site(
                planning, request,
                (struct dc_recipe){.kind = DC_CLIENT_REQUEST, .length = strlen(REQUEST)}))
            continue;
        setup = dc_max(setup, request - dc_min(request, LONGEST_REQUEST_SETUP));
        planning->tells_valgrind |= !memmem(planning->code.bytes + setup, request - setup,
                                            RUNNING_ON_VALGRIND, sizeof RUNNING_ON_VALGRIND - 1);
        setup = request;
    }
    return request;
}

/* The function's size, or 0 if its description is not of the usual kind. */
static size_t size_of(const struct dc_segment *segment, uintptr_t start, uintptr_t address)
{
    struct frame_description description;
    size_t left;
    const uint8_t *bytes = dc_file_bytes_at(segment->file, segment->file_size, address, &left);
    if (!bytes || left < sizeof description)
        return 0;
    memcpy(&description, bytes, sizeof description);
    return address + offsetof(struct frame_description, start) + description.start == start
               ? description.size
               : 0;
}

/* Notes the targets of long branches. Returns the offset of the first request. */
static size_t survey(struct dc_planning *planning)
{
    size_t size = planning->code.size, request = size;
    for (size_t start = 0; start < size; start += DC_STRETCH) {
        if (request == size)
            request = find_request(&planning->code, start, dc_min(start + DC_STRETCH + 1, size));
        if (planning->segment->paints_frames)
            dc_note_long_targets(planning, start, dc_min(start + DC_STRETCH, size));
    }
    return request;
}

const char *dc_find_stock_sites(struct dc_planning *planning)
{
    const struct dc_segment *segment = planning->segment;
    const ElfW(Phdr) *header = dc_file_segment(segment->file, segment->file_size, PT_GNU_EH_FRAME);
    const struct function_table *table =
        header ? (const void *)(segment->file + header->p_offset) : NULL;
    if (!header || header->p_filesz < sizeof *table ||
        memcmp(table->format, TABLE_FORMAT, sizeof table->format) != 0 ||
        table->count > (header->p_filesz - sizeof *table) / sizeof *table->entries)
        return planning->code.size > MOST_CODE_WITHOUT_RULES ? "it has no unwind tables" : NULL;
    size_t request = survey(planning);
    if (!segment->paints_frames && request == planning->code.size)
        return NULL;
    dc_decoding_start();
    struct dc_function function = {.planning = planning};
    for (size_t i = 0; i < table->count; i++) {
        uintptr_t start = header->p_vaddr + table->entries[i].start;
        size_t size = size_of(segment, start, header->p_vaddr + table->entries[i].description);
        size_t offset = start - segment->header->p_vaddr;
        if (offset < function.end || !dc_file_holds(planning->code.size, offset, size))
            continue;
        if (i + LOOK_AHEAD < table->count)
            __builtin_prefetch(planning->code.bytes + offset +
                               (table->entries[i + LOOK_AHEAD].start - table->entries[i].start));
        function.start = offset;
        function.end = offset + size;
        request = plan_requests(&function, request);
        if (segment->paints_frames) {
            dc_plan_frame(&function);
            dc_plan_allocas(&function);
        }
    }
    return NULL;
}
