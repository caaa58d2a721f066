/* A malloc or free inside a module's own operator goes with any delete or new. */
#ifndef DEFCHECK_MALLOC_OWN_OPERATORS_H
#define DEFCHECK_MALLOC_OWN_OPERATORS_H

#include "runtime/stack/stack.h"

enum dc_caller_kind {
    DC_CALLER_IS_PLAIN = 1,
    DC_CALLER_MAY_BE_OPERATOR, /* only debug data can tell */
    DC_CALLER_IS_UNKNOWN,      /* the C++ library itself, or code in no module */
};

/* What made the call with that stack, to malloc or to free. */
enum dc_caller_kind dc_kind_of_caller(dc_stack_id stack, bool frees, bool is_array);

#endif
