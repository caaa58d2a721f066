/* The program's io_uring rings. What it submits lies in their memory, not in a call's arguments. */
#ifndef DEFCHECK_ENGINE_RINGS_H
#define DEFCHECK_ENGINE_RINGS_H

#include "host.h"

#include <linux/io_uring.h>

#define DC_MAX_RINGS 1024

/* From Linux 6.3 and later. A program may use them whatever headers built defcheck. */
#define DC_RING_REGISTER_BY_INDEX (1U << 31)
#define DC_RING_BUFFERS_OFFSET 0x80000000ULL
#define DC_RING_BUFFERS_SHIFT 16
#define DC_RING_SETUP_NO_MMAP (1U << 14)
#define DC_RING_SETUP_INDEX_ONLY (1U << 15)
#define DC_RING_SETUP_NO_ARRAY (1U << 16)
#define DC_RING_SETUP_MIXED_SIZES (1U << 19)
#define DC_RING_SETUP_REWINDS (1U << 20)
#define DC_RING_REGISTER_RESIZE 33
#define DC_RING_OP_WIDE_NOP 63
#define DC_RING_OP_WIDE_COMMAND 64

enum dc_ring_kind {
    DC_RING_UNUSED,
    DC_RING_BEING_SET_UP,
    DC_RING_OF_SUBMISSIONS,
    DC_RING_OF_BUFFERS,
};

/* Read without a lock, and only through dc_backend_read, so a stale address does no harm. */
struct dc_ring {
    _Atomic enum dc_ring_kind kind;
    uint32_t capacity;
    uintptr_t entries;
    _Atomic uint32_t seen; /* the tail, when catching up last looked */

    /* Of submissions. */
    int fd; /* -1 once closed */
    uint64_t inode;
    void *registering_thread;
    uint32_t registered_index;
    uint32_t flags;
    uintptr_t control;
    struct io_sqring_offsets offsets;

    /* Of buffers. */
    const struct dc_ring *owner;
    uint16_t group;
};

/* rings.c */
extern struct dc_ring dc_rings[DC_MAX_RINGS];
extern _Atomic unsigned dc_ring_count; /* no ring lies beyond */

/* Takes every successful call once a ring exists. */
void dc_rings_observe(const struct dc_syscall *syscall, long result);
void dc_rings_forget_fds(unsigned first, unsigned last);
struct dc_ring *dc_find_ring(uint32_t fd_or_index, bool is_index);

/* ring-queues.c */
uint32_t dc_ring_submissions(struct dc_call *call, uint32_t limit);
uintptr_t dc_ring_submission(const struct dc_call *call, uint32_t position);

/* Defines the buffers that the kernel may have taken from any ring with no call. */
void dc_rings_catch_up(void);

#endif
