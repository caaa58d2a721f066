// Rings that rewind or mix sizes of entry, and requests that came after Linux 6.1.
// expect: not wrong count
// expect: not unhandled
// expect: Syscall param io_uring_enter(IORING_OP_SEND).addr[0].iov_base points to uninitialised
// expect: ERROR SUMMARY: 3 errors
// needs: newest
// headers: newest
// options: --trap-syscalls=yes
#include "ring.h"
#include "tries.h"
#include <linux/io_uring/query.h>

static void requests(void)
{
    struct ring ring = make_ring(0);
    int *ends = fresh(2 * sizeof *ends), pair[2];
    SILENT(FILLS(ends, 2 * sizeof *ends, perform(&ring, request(IORING_OP_PIPE, 0, ends, 0)) == 0));

    struct io_uring_sqe timeout = request(IORING_OP_TIMEOUT, -1, (void *)100000, 1);
    timeout.timeout_flags = IORING_TIMEOUT_IMMEDIATE_ARG;
    SILENT(NEED(perform(&ring, timeout) == -ETIME));

    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);
    struct iovec part = {text("ab"), 3};
    struct io_uring_sqe send = request(IORING_OP_SEND, pair[0], &part, 1);
    send.ioprio = IORING_SEND_VECTORIZED;
    SILENT(NEED(perform(&ring, send) == 3));
    part.iov_len = 4;
    REPORTED(perform(&ring, send));

    struct io_uring_query_opcode *known = FRESH(struct io_uring_query_opcode);
    struct io_uring_query_hdr query = {.query_data = (uintptr_t)known, .size = sizeof *known};
    SILENT(
        WRITES(*known, syscall(SYS_io_uring_register, -1, IORING_REGISTER_QUERY, &query, 0) == 0));
}

static void rewinding(void)
{
    struct ring ring = make_ring(IORING_SETUP_NO_SQARRAY | IORING_SETUP_SQ_REWIND);
    ring.entries[0] = request(IORING_OP_WRITE, scratch(), fresh(8), 8);
    REPORTED(
        NEED(syscall(SYS_io_uring_enter, ring.fd, 1, 1, IORING_ENTER_GETEVENTS, NULL, 0) == 1));
}

static void mixed_sizes(void)
{
    struct ring ring = make_ring(IORING_SETUP_NO_SQARRAY | IORING_SETUP_SQE_MIXED);
    struct io_uring_sqe unset_write = request(IORING_OP_WRITE, scratch(), fresh(8), 8);
    ring.entries[0] = request(IORING_OP_NOP128, 0, NULL, 0);
    ring.entries[1] = ring.entries[2] = unset_write;
    *word_at(&ring, ring.setup.sq_off.tail) = 2;
    SILENT(NEED(syscall(SYS_io_uring_enter, ring.fd, 2, 1, IORING_ENTER_GETEVENTS, NULL, 0) > 0));
    *word_at(&ring, ring.setup.sq_off.tail) = 3;
    REPORTED(NEED(syscall(SYS_io_uring_enter, ring.fd, 1, 2, IORING_ENTER_GETEVENTS, NULL, 0) > 0));
}

int main(void)
{
    requests();
    rewinding();
    mixed_sizes();
    return 0;
}
