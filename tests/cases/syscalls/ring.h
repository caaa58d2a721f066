/* As much of an io_uring library as the cases need. */
#include "syscalls.h"
#include <linux/io_uring.h>

#define RING_ENTRIES 4

struct ring {
    int fd;
    unsigned enter_flags, waiting;
    struct io_uring_params setup;
    char *control;
    struct io_uring_sqe *entries;
};

static inline _Atomic unsigned *word_at(const struct ring *ring, unsigned offset)
{
    return (_Atomic unsigned *)(ring->control + offset);
}

static inline struct ring make_ring(unsigned flags)
{
    struct ring ring = {.setup.flags = flags};
    ring.fd = syscall(SYS_io_uring_setup, RING_ENTRIES, &ring.setup);
    NEED(ring.fd >= 0);
    ring.control =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring.fd, IORING_OFF_SQ_RING);
    ring.entries = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring.fd, IORING_OFF_SQES);
    NEED(ring.control != MAP_FAILED && ring.entries != MAP_FAILED);
    return ring;
}

static inline struct io_uring_sqe request(int opcode, int fd, const void *address, unsigned length)
{
    return (struct io_uring_sqe){
        .opcode = opcode, .fd = fd, .addr = (uintptr_t)address, .len = length};
}

/* Slots are used backwards, so that only the ring's array leads to an entry. */
static inline void queue(struct ring *ring, struct io_uring_sqe entry)
{
    unsigned position = *word_at(ring, ring->setup.sq_off.tail) % RING_ENTRIES;
    ring->entries[RING_ENTRIES - 1 - position] = entry;
    word_at(ring, ring->setup.sq_off.array)[position] = RING_ENTRIES - 1 - position;
    ++*word_at(ring, ring->setup.sq_off.tail);
    ring->waiting++;
}

/* The result of the last request. A ring with a poller that is awake needs no call. */
static inline int finish(struct ring *ring)
{
    const struct io_cqring_offsets *offsets = &ring->setup.cq_off;
    unsigned end = *word_at(ring, offsets->head) + ring->waiting;
    if (!(ring->setup.flags & IORING_SETUP_SQPOLL))
        NEED(syscall(SYS_io_uring_enter, ring->fd, ring->waiting, ring->waiting,
                     ring->enter_flags | IORING_ENTER_GETEVENTS, NULL, 0) == ring->waiting);
    while (*word_at(ring, offsets->tail) != end) {
        if (*word_at(ring, ring->setup.sq_off.flags) & IORING_SQ_NEED_WAKEUP)
            syscall(SYS_io_uring_enter, ring->fd, 0, 0, IORING_ENTER_SQ_WAKEUP, NULL, 0);
        usleep(100);
    }
    struct io_uring_cqe *completions = (struct io_uring_cqe *)(ring->control + offsets->cqes);
    int result = completions[(end - 1) % ring->setup.cq_entries].res;
    *word_at(ring, offsets->head) = end;
    ring->waiting = 0;
    return result;
}

static inline int perform(struct ring *ring, struct io_uring_sqe entry)
{
    queue(ring, entry);
    return finish(ring);
}
