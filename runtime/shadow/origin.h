/* Origins: the heap blocks, stack variables and requests that undefined bytes come from. */
#ifndef DEFCHECK_SHADOW_ORIGIN_H
#define DEFCHECK_SHADOW_ORIGIN_H

#include "checked-abi.h"

#include "runtime/blocks/container.h"

enum dc_origin_kind {
    DC_ORIGIN_UNKNOWN,
    DC_ORIGIN_HEAP,
    DC_ORIGIN_STACK,
    DC_ORIGIN_CLIENT_REQUEST,
    DC_ORIGIN_CAUSE,
};

struct dc_origin {
    enum dc_origin_kind kind;
    dc_stack_id stack;    /* heap and client request */
    const char *cause;    /* "a failed work completion" */
    const char *variable; /* the rest is for a stack variable; the file may be "" */
    const char *function;
    const char *file;
    unsigned line;
    uintptr_t module_address; /* any address in the module that declares it */
};

struct dc_origin dc_origin_get(dc_origin_id id);

struct dc_container dc_describe_address(uintptr_t address);

/* The same without touching the page, so an unmapped address is merely unknown. */
struct dc_container dc_container_at(uintptr_t address);

dc_origin_id dc_origin_of_stack(enum dc_origin_kind kind, dc_stack_id stack);
dc_origin_id dc_origin_of_variable(struct dc_variable *variable);

/* Makes a new origin each time. The text must last. */
dc_origin_id dc_origin_of_cause(const char *cause);

/* The origin of a fresh byte: whatever holds it. */
dc_origin_id dc_origin_of_container(uintptr_t address);

/* Unknown code writes lone bytes in memory of this origin, so short matches there prove nothing. */
void dc_origin_distrust(dc_origin_id id);
bool dc_origin_is_distrusted(dc_origin_id id);

/* Stock code was handed the address of an unset byte from there, and may store just that byte.
 * The address is kept modulo the granule. */
void dc_origin_expose(dc_origin_id id, uintptr_t address);
bool dc_origin_is_exposed(dc_origin_id id, uintptr_t address);

/* The function that was just handed the address turns out to store nothing there. */
void dc_origin_retract_exposure(uintptr_t address);

#endif
