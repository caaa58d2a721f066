/*
 * What the runtime knows about the program's memory. Everything here is async-signal-safe,
 * leaves errno alone and accepts wild addresses and sizes.
 */
#ifndef DEFCHECK_INTERNAL_MEMORY_H
#define DEFCHECK_INTERNAL_MEMORY_H

#include "internal/stack.h"

/* Names where undefined bytes came from; 0 is unknown. */
typedef uint32_t dc_origin_id;

/* The first run of bad bytes in a range. */
struct dc_finding {
    size_t offset;
    size_t length;
    dc_origin_id origin;
    bool origin_is_guess; /* the bytes were computed, not just copied */
};

/* Freed, outside a heap block, marked NOACCESS or unmapped. */
bool dc_find_unaddressable(uintptr_t address, size_t size, struct dc_finding *found);

/* The range must be addressable. */
bool dc_find_undefined(uintptr_t address, size_t size, struct dc_finding *found);

enum dc_badness {
    DC_BYTES_FINE,
    DC_BYTES_UNADDRESSABLE,
    DC_BYTES_UNDEFINED,
};

/* The two above, in that order. */
enum dc_badness dc_find_bad_bytes(uintptr_t address, size_t size, bool must_be_defined,
                                  struct dc_finding *found);

bool dc_is_addressable(uintptr_t address, size_t size);

/* And addressable. */
bool dc_is_defined(uintptr_t address, size_t size);

/* The same, but it gives up on a short range that would take thought. False proves nothing. */
bool dc_is_surely_defined(uintptr_t address, size_t size);

void dc_mark_defined(uintptr_t address, size_t size);

/* If set, runs before marked bytes are judged, to define what the kernel took with no call. */
extern void (*_Atomic dc_catch_up_with_kernel)(void);

/* Keeps the bytes' values; they count as undefined until they change. */
void dc_mark_undefined(uintptr_t address, size_t size, dc_origin_id origin);

/* Copies the program's memory; false, instead of a fault, if it cannot be read. */
bool dc_read_safely(void *to, uintptr_t from, size_t size);

/* The range was just mapped, or is about to be unmapped: all that was known of it is void. */
void dc_mapping_replaced(uintptr_t address, size_t size);

/* The kernel has dropped the pages' contents. */
void dc_mapping_zeroed(uintptr_t address, size_t size);

/* The pages may have become unreadable. */
void dc_mapping_protected(uintptr_t address, size_t size);

/* They may do so at any time, as when another process truncates their file. */
void dc_mapping_turned_fickle(uintptr_t address, size_t size);
bool dc_mapping_is_fickle(uintptr_t address);

/* Whether the range overlaps the shadow, which is not the program's to use. */
bool dc_overlaps_shadow(uintptr_t address, size_t size);

/*
 * x86_64 only. If the address is the shadow's, makes the kernel refuse it until dc_shadow_unfence
 * of the same call. False if that cannot be done.
 */
bool dc_shadow_fence(const void *call, uintptr_t address);
void dc_shadow_unfence(const void *call);

#define DC_MAX_ARGUMENTS 8

/* The undefined bits of a call's arguments, by position in the C call, variadic ones included. */
struct dc_argument_shadows {
    uint64_t undefined_bits[DC_MAX_ARGUMENTS];
    dc_origin_id origin;
};

/*
 * Checked code tests this whole word at calls and returns, and calls a hook unless it is zero.
 * The flags are separate bytes so that a signal handler cannot tear an update.
 */
struct dc_attention {
    _Alignas(uint32_t) volatile bool arguments_pending;
    volatile bool result_pending;
    volatile bool watching; /* for unknown code, on behalf of lapsing witnesses */
    bool unused;
};

extern __thread struct dc_attention __defcheck_attention;

bool dc_collect_argument_shadows(const void *callee, struct dc_argument_shadows *shadows);

/*
 * Every stand-in calls this first, with its own address. It is true, and fills `shadows`, only if
 * checked code has just passed undefined bits to `callee`.
 */
static inline bool dc_take_argument_shadows(const void *callee, struct dc_argument_shadows *shadows)
{
    return DC_UNLIKELY(__defcheck_attention.arguments_pending) &&
           dc_collect_argument_shadows(callee, shadows);
}

enum dc_origin_kind {
    DC_ORIGIN_UNKNOWN,
    DC_ORIGIN_HEAP,
    DC_ORIGIN_STACK,
    DC_ORIGIN_CLIENT_REQUEST,
};

struct dc_origin {
    enum dc_origin_kind kind;
    dc_stack_id stack;    /* heap and client request */
    const char *variable; /* the rest is for a stack variable; the file may be "" */
    const char *function;
    const char *file;
    unsigned line;
    uintptr_t module_address; /* any address in the module that declares it */
};

struct dc_origin dc_origin_get(dc_origin_id id);

enum dc_place_kind {
    DC_PLACE_UNKNOWN, /* mapped, but neither heap nor a checked stack variable */
    DC_PLACE_UNMAPPED,
    DC_PLACE_HEAP_BLOCK,
    DC_PLACE_FREED_BLOCK,
    DC_PLACE_STACK_VARIABLE,
};

/* What holds an address. The address may lie past the end of a heap block. */
struct dc_place {
    enum dc_place_kind kind;
    uintptr_t start;
    size_t size;
    dc_stack_id allocated;
    dc_stack_id freed;
    dc_origin_id variable;
};

struct dc_place dc_describe_address(uintptr_t address);

/* Calls `visit` with the path of each module that holds code built by defcheck-cc. */
void dc_for_each_checked_module(void (*visit)(const char *path, void *context), void *context);

#endif
