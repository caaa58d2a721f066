/* Searching the heap for blocks that nothing points to. */
#ifndef DEFCHECK_LEAKS_H
#define DEFCHECK_LEAKS_H

#include "runtime/base/vector.h"
#include "runtime/options/options.h"
#include "runtime/process/threads.h"
#include "runtime/stack/stack.h"

struct dc_amount {
    size_t bytes, blocks;
};

struct dc_leak_check {
    bool is_full; /* with loss records, and not only the summary */
    bool only_growth;
    bool at_exit;
    const struct dc_stopped_threads *stopped; /* all threads, if somebody has stopped them */
};

void dc_check_leaks(struct dc_leak_check check);

/* What the last search found. */
size_t dc_leak_total(enum dc_leak_kind kind, bool in_blocks);

/* The other threads must be stopped. */
void dc_print_heap_in_use(void);

void dc_leaks_after_fork(void);

/* Between the files of this folder: */

struct dc_leak_block {
    uintptr_t start;
    size_t size;
    size_t indirect_bytes; /* of the blocks that are lost with it */
    dc_stack_id allocated;
    uint8_t kind;
};

/* Fills `blocks` with the live ones, each with its kind. */
void dc_leak_search(struct dc_vector *blocks, const struct dc_stopped_threads *others,
                    bool with_caller);

typedef void dc_root_visitor(uintptr_t start, uintptr_t end, void *context);

/* Visits the registers and all memory that may hold the program's pointers, but for the heap. */
void dc_for_each_root(const struct dc_stopped_threads *others, bool with_caller,
                      dc_root_visitor *visit, void *context);

/* Visits the parts of a range that can be read and may have been written. */
void dc_for_each_used_part(uintptr_t start, uintptr_t end, dc_root_visitor *visit, void *context);

/* Stops the other threads while `work` runs. If that fails, it runs anyway, and the result is
 * -errno. */
long dc_with_threads_stopped(void (*work)(const struct dc_stopped_threads *, void *),
                             void *context);

#endif
