/* fwrite, checked where it is called: by the time stdio flushes, the stack says nothing. */
#include "runtime/errors/errors.h"
#include "runtime/modules/definitions.h"

#include <stdio.h>

#undef fwrite_unlocked

typedef size_t writer(const void *, size_t, size_t, FILE *);

static void define_buffer(const FILE *stream)
{
    dc_mark_defined((uintptr_t)stream->_IO_buf_base,
                    (size_t)(stream->_IO_buf_end - stream->_IO_buf_base));
}

/* Inlined, so that a stack starts with the function that the program called. */
__attribute__((always_inline)) static inline size_t
write_checked(writer *next, const void *items, size_t size, size_t count, FILE *stream)
{
    struct dc_error error = {.param = "write(buf)",
                             .address = (uintptr_t)items,
                             .size = size * count,
                             .detail = "they are given to fwrite"};
    /* A stream in memory has no descriptor, and only copies. */
    enum dc_badness bad = stream->_fileno < 0
                              ? DC_BYTES_FINE
                              : dc_find_bad_bytes(error.address, error.size, true, &error.bad);
    if (!bad)
        return next(items, size, count, stream);
    error.kind =
        bad == DC_BYTES_UNDEFINED ? DC_ERROR_PARAM_UNDEFINED : DC_ERROR_PARAM_UNADDRESSABLE;
    dc_report_error(&error);
    /* The flush must not report the same bytes again, whichever buffer it takes them from. */
    if (error.kind == DC_ERROR_PARAM_UNDEFINED)
        dc_mark_defined(error.address, error.size);
    define_buffer(stream);
    size_t written = next(items, size, count, stream);
    define_buffer(stream);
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
