// Reads store the very bytes that their buffers held, by every way of submitting them.
// expect: clean
// expect: not unhandled
// needs: kernel
// options: --trap-syscalls=yes
#include "ring.h"

static int file;

static void read_one_byte(struct ring *ring)
{
    char *bytes = fresh(64);
    FILLS(bytes, 1, perform(ring, request(IORING_OP_READ, file, bytes, 64)) == 1);
    struct iovec vector = {bytes, 64};
    FILLS(bytes, 1, perform(ring, request(IORING_OP_READV, file, &vector, 1)) == 1);
}

static void write_what_a_linked_read_brings(struct ring *ring)
{
    char *byte = fresh(1);
    struct io_uring_sqe first = request(IORING_OP_READ, file, byte, 1);
    first.flags = IOSQE_IO_LINK;
    queue(ring, first);
    NEED(perform(ring, request(IORING_OP_WRITE, scratch(), byte, 1)) == 1);
}

static int read_into_offered(struct ring *ring, struct io_uring_buf_ring *offers, char *buffer)
{
    offers->bufs[0].addr = (uintptr_t)buffer;
    offers->bufs[0].len = 64;
    __atomic_fetch_add(&offers->tail, 1, __ATOMIC_RELEASE);
    struct io_uring_sqe entry = request(IORING_OP_READ, file, NULL, 64);
    entry.flags = IOSQE_BUFFER_SELECT;
    return perform(ring, entry);
}

static void offer_buffers(struct ring *ring)
{
    void *offers = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct io_uring_buf_reg group = {.ring_addr = (uintptr_t)offers, .ring_entries = 1};
    NEED(syscall(SYS_io_uring_register, ring->fd, IORING_REGISTER_PBUF_RING, &group, 1) == 0);
    char *buffer = fresh(64);
    FILLS(buffer, 1, read_into_offered(ring, offers, buffer) == 1);
}

static void receive_message(struct ring *ring)
{
    int pair[2];
    NEED(socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0);
    struct iovec vector = {fresh(64), 64};
    struct msghdr message = {.msg_iov = &vector, .msg_iovlen = 1};
    FILLS(vector.iov_base, 1,
          perform(ring, request(IORING_OP_SEND, pair[0], text("a"), 1)) == 1 &&
              perform(ring, request(IORING_OP_RECVMSG, pair[1], &message, 1)) == 1);
}

int main(void)
{
    file = scratch();
    NEED(write(file, "a", 1) == 1);
    struct ring ring = make_ring(0);
    read_one_byte(&ring);
    write_what_a_linked_read_brings(&ring);
    receive_message(&ring);
    offer_buffers(&ring);

    int original = ring.fd;
    ring.fd = dup(original);
    NEED(close(original) == 0);
    read_one_byte(&ring);

    struct io_uring_rsrc_update index = {.offset = -1U, .data = ring.fd};
    NEED(syscall(SYS_io_uring_register, ring.fd, IORING_REGISTER_RING_FDS, &index, 1) == 1);
    NEED(close(ring.fd) == 0);
    ring.fd = index.offset;
    ring.enter_flags = IORING_ENTER_REGISTERED_RING;
    read_one_byte(&ring);

    struct ring polled = make_ring(IORING_SETUP_SQPOLL);
    read_one_byte(&polled);
    return 0;
}
