/*
 * A binding joins an entry of a spec to one function in memory. Each has a thunk, which the program
 * is given in place of the function's address. Everything here is lock-free.
 */
#ifndef DEFCHECK_LIBRARIES_BINDINGS_H
#define DEFCHECK_LIBRARIES_BINDINGS_H

#include "defcheck/wrapper.h"
#include "runtime/modules/libc.h"

struct dc_binding {
    defcheck_describer *_Atomic describe; /* NULL while the binding is free */
    _Atomic uintptr_t target;             /* set last */
    struct defcheck_function function;
    const dc_symbol *symbol; /* these three are 0 for a function pointer */
    uintptr_t library_start, library_size;
    uintptr_t alias;     /* the address that an executable which is not PIE knows it by, or 0 */
    uintptr_t resolver;  /* an ifunc's, which is also its target until the first call */
    atomic_bool was_fed; /* with bytes that have been blamed */
};

extern struct dc_binding dc_bindings[];

/* None beyond these was ever used. */
extern atomic_size_t dc_binding_count;

/* A binding with its function filled in and no target yet; NULL if all are in use. */
struct dc_binding *dc_new_binding(defcheck_describer *describe);

/* Frees the bindings of the functions in a range. */
void dc_drop_bindings(uintptr_t start, size_t size);

uintptr_t dc_thunk_of(const struct dc_binding *binding);

/* NULL if the address is not a thunk's. */
struct dc_binding *dc_binding_at(uintptr_t address);

/* The function's own address. An ifunc's library must have been relocated. */
uintptr_t dc_target_of(struct dc_binding *binding);

/* Puts a thunk in a function pointer, unless that is null, read-only or a thunk already. */
void dc_wrap_slot(void *slot, defcheck_describer *describe);

#endif
