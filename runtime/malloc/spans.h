/* Spans of small slots come and go, so that memory passes from one size class to another. */
#ifndef DEFCHECK_MALLOC_SPANS_H
#define DEFCHECK_MALLOC_SPANS_H

#include "runtime/blocks/block.h"

#define DC_WORD_BITS 64

void dc_spans_start(void);

/* The length of free_bits, in which slot 0 is never free. */
static inline size_t dc_words_of_bits(const struct dc_span *span)
{
    return span->slots / DC_WORD_BITS + 1;
}

/*
 * All its slots count as taken. NULL if there is no room, or no allowance for slots so large. A
 * busy class is expected to use them all.
 */
struct dc_span *dc_span_open(unsigned size_class, bool is_busy_class);

/* For a span with no block. Its pages stay, as a dirty extent. */
void dc_span_close(struct dc_span *span);

/* The size of all open spans, now and at most, and of all that were ever opened on new pages. */
extern atomic_size_t dc_span_bytes, dc_most_span_bytes, dc_span_growth;

#endif
