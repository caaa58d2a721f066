/* Which heap gets a call to the malloc family. */
#ifndef DEFCHECK_MALLOC_FAMILY_H
#define DEFCHECK_MALLOC_FAMILY_H

#include "runtime/base/base.h"

/* Each lives in the section defcheck_malloc_family. */
struct dc_family_member {
    const char *name;
    void *exported;
    void *own;   /* does the same, but never passes the call on */
    void *other; /* the definition that the program would reach natively, unless that is ours now */
} __attribute__((aligned(32)));

#define DC_UNPARENTHESISED(...) __VA_ARGS__

/*
 * Exports `function`, which does `own_call` unless another library has it. Then it calls
 * `pass_on` with that library's function and the arguments.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): types and lists cannot stand in parentheses.
#define DC_FAMILY_MEMBER(type, function, parameters, arguments, own_call, pass_on) \
    DC_EXPORT type function parameters;                                            \
    static type own_##function parameters                                          \
    {                                                                              \
        return own_call;                                                           \
    }                                                                              \
    static struct dc_family_member member_##function                               \
        __attribute__((section("defcheck_malloc_family"), used)) = {               \
            .name = #function, .exported = function, .own = own_##function};       \
    type function parameters                                                       \
    {                                                                              \
        if (DC_UNLIKELY(member_##function.other))                                  \
            return pass_on(((type(*) parameters)member_##function.other),          \
                           DC_UNPARENTHESISED arguments);                          \
        return own_call;                                                           \
    }

#define DC_CALL(function, ...) function(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

void dc_family_start(void);

/* Whether the realloc that the program calls goes straight to our heap. */
extern bool dc_realloc_is_ours;

/*
 * Another library may not be ready while the runtime starts, so blocks of that time are ours.
 * True if `pointer` is such a block, which the caller must then free.
 */
bool dc_claim_early_block(const void *pointer);

#endif
