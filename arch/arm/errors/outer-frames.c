/*
 * Continues a stack past the last unwind table. The reporter follows .debug_frame through a copy
 * of the stack, and says where it found each return address, so a repeat is recognised here.
 */
#include "runtime/base/hash.h"
#include "runtime/errors/message.h"
#include "runtime/errors/report.h"
#include "runtime/errors/reporter-link.h"
#include "runtime/errors/session.h"
#include "runtime/modules/modules.h"
#include "runtime/shadow/addressable.h"
#include "runtime/stack/depot.h"
#include "runtime/stack/footprint.h"
#include "runtime/stack/unwind.h"

#include <dlfcn.h>
#include <string.h>

#define MAX_STACK_COPY ((size_t)48 * 1024)
#define MAX_MODULES 64
#define BUCKET_BITS 10

struct site {
    dc_stack_id inner_stack;
    uintptr_t stack_pointer;
    size_t depth;
    unsigned generation;
};

struct known_stack {
    struct known_stack *next;
    struct site site;
    struct dc_footprint footprint; /* of the whole stack */
};

static struct known_stack *_Atomic buckets[1 << BUCKET_BITS];

/* Needs the session. */
static struct dc_message message;

static struct known_stack *_Atomic *bucket_of(const struct site *site)
{
    return &buckets[dc_hash(site->stack_pointer + site->inner_stack, BUCKET_BITS)];
}

static dc_stack_id recognise(const struct site *site)
{
    for (const struct known_stack *known = *bucket_of(site); known; known = known->next)
        if (!memcmp(&known->site, site, sizeof *site) &&
            dc_footprint_fits(&known->footprint, (const uintptr_t *)site->stack_pointer))
            return known->footprint.stack;
    return 0;
}

static void remember(const struct site *site, dc_stack_id whole_stack, const uintptr_t *offsets,
                     size_t count)
{
    struct known_stack *known =
        dc_allocate_forever(sizeof *known + count * sizeof(struct dc_return_slot));
    if (!known)
        return;
    known->next = *bucket_of(site);
    known->site = *site;
    dc_footprint_take(&known->footprint, whole_stack, (const uintptr_t *)site->stack_pointer,
                      offsets, count);
    *bucket_of(site) = known;
}

static size_t size_to_copy(uintptr_t start)
{
    /* A thread's control block tops its stack. What lies beyond may be a device's memory. */
    size_t limit = dc_min((uintptr_t)__builtin_thread_pointer() - start, MAX_STACK_COPY);
    size_t size = 0;
    for (char byte; size < limit && dc_read_safely(&byte, start + size, 1);)
        size += DC_PAGE_SIZE - (start + size) % DC_PAGE_SIZE;
    return dc_min(size, limit);
}

struct module_set {
    const struct dc_module *items[MAX_MODULES];
    size_t count;
};

/* Only a module that some word points into can hold a frame. */
static void add_modules(struct module_set *sent, const uintptr_t *words, size_t count)
{
    for (size_t i = 0; i < count && sent->count < MAX_MODULES; i++) {
        struct dl_find_object object;
        if (_dl_find_object((void *)words[i], &object) != 0)
            continue;
        const struct dc_module *module = dc_module_at(words[i]);
        size_t index = 0;
        while (index < sent->count && sent->items[index] != module)
            index++;
        if (!module || index < sent->count)
            continue;
        sent->items[sent->count++] = module;
        dc_message_add_string(&message, DC_FIELD_MODULE, module->path);
        dc_message_add_number(&message, DC_FIELD_BIAS, module->bias);
    }
}

static void compose_request(const struct site *site, const uintptr_t *registers)
{
    const uintptr_t *stack = (const uintptr_t *)site->stack_pointer;
    size_t size = size_to_copy(site->stack_pointer);
    dc_message_clear(&message);
    dc_message_add_number(&message, DC_REQUEST_UNWIND, site->generation);
    dc_message_add_number(&message, DC_FIELD_WORD_SIZE, sizeof(uintptr_t));
    dc_message_add_number(&message, DC_FIELD_FRAME, dc_call_before(registers[DC_ARM_PC]));
    for (size_t i = 0; i < DC_ARM_REGISTERS; i++)
        dc_message_add_number(&message, DC_FIELD_REGISTER, registers[i]);
    dc_message_add_number(&message, DC_FIELD_STACK_ADDRESS, site->stack_pointer);
    if (size)
        dc_message_add_bytes(&message, DC_FIELD_STACK, stack, size);
    struct module_set sent = {0};
    add_modules(&sent, registers, DC_ARM_REGISTERS);
    add_modules(&sent, stack, size / sizeof *stack);
}

static dc_stack_id ask_reporter(const struct site *site, struct dc_trace *trace,
                                const uintptr_t *registers)
{
    static uintptr_t offsets[DC_MAX_FRAMES];
    size_t slot_count = 0;
    compose_request(site, registers);
    bool is_answered = dc_reporter_ask(&message);
    struct dc_field field;
    while (is_answered && trace->depth <= site->depth && dc_message_next(&message, &field)) {
        uintptr_t address = (uintptr_t)field.number;
        if (field.tag == DC_FIELD_STACK_ADDRESS && slot_count < DC_COUNT(offsets)) {
            offsets[slot_count++] = (address - site->stack_pointer) / sizeof(uintptr_t);
        } else if (field.tag == DC_FIELD_FRAME && !dc_is_runtime_code(dc_call_before(address))) {
            trace->frames[trace->depth++] = dc_call_before(address);
        }
    }
    dc_stack_id whole_stack = dc_stack_store(trace->frames, trace->depth);
    remember(site, whole_stack, offsets, slot_count);
    return whole_stack;
}

dc_stack_id dc_stack_for_report(size_t depth)
{
    struct dc_trace trace;
    uintptr_t registers[DC_ARM_REGISTERS];
    bool is_cut_short = dc_unwind_to_tableless_frame(&trace, depth, registers);
    dc_stack_id inner_stack = dc_stack_store(trace.frames, trace.depth);
    if (!is_cut_short)
        return inner_stack;
    const struct site site = {inner_stack, registers[DC_ARM_SP], dc_min(depth, DC_MAX_FRAMES),
                              dc_modules_generation()};
    dc_stack_id stack = recognise(&site);
    if (stack)
        return stack;
    uint64_t signal_mask = dc_session_enter();
    stack = dc_session_is_ours() ? ask_reporter(&site, &trace, registers) : inner_stack;
    dc_session_leave(signal_mask);
    return stack;
}
