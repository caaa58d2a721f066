/*
 * C++'s operators new and delete. To export them would take the place of a program's own, in its
 * link or in a library that it opens. So only what is bound to the C++ library's is led here.
 */
#ifndef DEFCHECK_MALLOC_OPERATORS_H
#define DEFCHECK_MALLOC_OPERATORS_H

#include "runtime/blocks/block.h"

/* What operator new tells the malloc that the C++ library is about to call for it. */
struct dc_announcement {
    bool is_pending;
    uint32_t bits;          /* of the slot's info: the allocator and the alignment */
    size_t size, most_size; /* the library rounds up */
};

extern _Thread_local struct dc_announcement dc_announcement;

/* Whether every new and delete that is known comes through here, and no other is known. */
extern atomic_bool dc_operators_are_followed;

void dc_operators_start(void);

/* Looks at the last `count` modules, of which at least one has been relocated and none has run. */
void dc_operators_meet_modules(size_t count);

/* The loader has unmapped the range. */
void dc_operators_forget(uintptr_t start, size_t size);

#endif
