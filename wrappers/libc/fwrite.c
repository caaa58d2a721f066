/* fwrite, checked where it is called: by the time stdio flushes, the stack says nothing. */
#include "runtime/errors/errors.h"
#include "runtime/modules/definitions.h"
#include "runtime/shadow/by-value.h"
#include "runtime/shadow/excuses.h"
#include "wrappers/backend/shadow-backend.h"

#include <stdio.h>

#undef fwrite_unlocked

typedef size_t writer(const void *, size_t, size_t, FILE *);

static void define_buffer(const FILE *stream)
{
    size_t size = (size_t)(stream->_IO_buf_end - stream->_IO_buf_base);
    dc_mark_defined((uintptr_t)stream->_IO_buf_base, size);
    dc_excuse((uintptr_t)stream->_IO_buf_base, size);
}

/* The flush must not judge the same bytes again, whichever buffer it takes them from. */
static size_t write_judged(writer *next, const void *items, size_t size, size_t count, FILE *stream)
{
    define_buffer(stream);
    size_t written = next(items, size, count, stream);
    define_buffer(stream);
    return written;
}

/* Inlined, so that a stack starts with the function that the program called. */
__attribute__((always_inline)) static inline size_t
write_checked(writer *next, const void *items, size_t size, size_t count, FILE *stream)
{
    /* A stream in memory has no descriptor, and only copies. */
    if (stream->_fileno < 0)
        return next(items, size, count, stream);
    struct dc_error error = {.param = "write(buf)",
                             .address = (uintptr_t)items,
                             .size = size * count,
                             .detail = "they are given to fwrite"};
    enum dc_badness bad = dc_find_bad_bytes(error.address, error.size, true, &error.bad);
    enum dc_sighting sighting =
        bad ? DC_NO_PATTERN
            : dc_search_for_pattern(error.address, error.size, (uintptr_t)next, &error.bad);
    if (DC_LIKELY(!bad && sighting == DC_NO_PATTERN))
        return next(items, size, count, stream);
    if (sighting == DC_HARMLESS_PATTERN)
        return write_judged(next, items, size, count, stream);
    error.kind =
        bad == DC_BYTES_UNADDRESSABLE ? DC_ERROR_PARAM_UNADDRESSABLE : DC_ERROR_PARAM_UNDEFINED;
    dc_report_error(&error);
    /* stdio hands a long range straight to the kernel. */
    dc_judged_range = (struct dc_judged_range){error.address, error.size};
    size_t written = write_judged(next, items, size, count, stream);
    dc_judged_range.size = 0;
    return written;
}

DC_EXPORT size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    DC_ENTRY(fwrite);
    return write_checked((writer *)dc_next_definition(&entry), items, size, count, stream);
}

DC_EXPORT size_t fwrite_unlocked(const void *items, size_t size, size_t count, FILE *stream)
{
    DC_ENTRY(fwrite_unlocked);
    return write_checked((writer *)dc_next_definition(&entry), items, size, count, stream);
}
