# Asynchronous I/O: fs/aio.c.
include <linux/aio_abi.h>
import "../common/iovec.spec"
import "../common/time-types.spec"

syscall io_setup(uint nr_events, ctx_idp -> inout aio_context_t)
syscall io_destroy(aio_context_t ctx_id)

# A program may collect completions from the context's ring with no call, so a read's buffer counts
# as defined from its submission.
shape request = struct iocb {
    in aio_lio_opcode, aio_fildes, aio_flags, aio_rw_flags, aio_buf, aio_nbytes, aio_offset
    in aio_reserved2
    if aio_flags & IOCB_FLAG_RESFD { in aio_resfd }
    if aio_flags & IOCB_FLAG_IOPRIO { in aio_reqprio }
    async aio_key
    ignore aio_data
    switch aio_lio_opcode {
        case IOCB_CMD_PWRITE { aio_buf -> in byte[aio_nbytes] }
        case IOCB_CMD_PWRITEV { aio_buf -> gathered(aio_nbytes) }
        case IOCB_CMD_PREAD { aio_buf -> async byte[aio_nbytes] }
        case IOCB_CMD_PREADV { aio_buf -> scattered_later(aio_nbytes) }
    }
}

syscall io_submit(aio_context_t ctx_id, long nr, iocbpp -> ptr[nr] { value -> request })

# The result is delivered as an event; the third argument has long been unused.
syscall io_cancel(aio_context_t ctx_id, iocb -> struct iocb { in aio_key; ignore * })

struct sized_signal_set { ptr sigmask; size sigsetsize }
shape blocked_signals = struct sized_signal_set {
    in sigmask
    if sigmask { in sigsetsize; sigmask -> in u64 within sigsetsize }
}

syscall io_getevents(aio_context_t ctx_id, long min_nr, long nr,
                     events -> out struct io_event[nr] filled ret, timeout -> in timespec)
syscall io_pgetevents(aio_context_t ctx_id, long min_nr, long nr,
                      events -> out struct io_event[nr] filled ret, timeout -> in timespec,
                      usig -> blocked_signals)
if armhf {
    syscall io_pgetevents_time64 as io_pgetevents(aio_context_t ctx_id, long min_nr, long nr,
                                                  events -> out struct io_event[nr] filled ret,
                                                  timeout -> timespec64_in, usig -> blocked_signals)
}
