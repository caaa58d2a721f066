/*
 * Reads what waits in a ring. The kernel takes most entries during io_uring_enter. It takes those
 * of a polled ring, and offered buffers, whenever it likes, so for these we catch up afterwards.
 */
#include "rings.h"
#include "wrap.h"

#include <errno.h>

/* A flag of io_uring_enter for a call that is never made. Its first arguments are then ours. */
#define CATCHING_UP (1U << 31)

enum {
    RING,
    COUNT,
    FIRST,
    FLAGS
};

static uint32_t load(uintptr_t address, size_t size)
{
    uint32_t value = 0;
    return dc_backend_read(&value, address, size) ? value : 0;
}

static uint32_t control_word(const struct dc_ring *ring, size_t offset)
{
    return load(ring->control + offset, sizeof(uint32_t));
}

static bool is_catching_up(const struct dc_call *call)
{
    return call->syscall->registers[FLAGS] == (long)CATCHING_UP &&
           (unsigned long)call->syscall->registers[RING] < DC_MAX_RINGS;
}

static const struct dc_ring *ring_of(const struct dc_call *call)
{
    const long *r = call->syscall->registers;
    if (call->syscall->number != SYS_io_uring_enter)
        return NULL;
    if (is_catching_up(call))
        return &dc_rings[r[RING]];
    return dc_find_ring((uint32_t)r[RING], r[FLAGS] & IORING_ENTER_REGISTERED_RING);
}

uint32_t dc_ring_submissions(struct dc_call *call, uint32_t limit)
{
    if (is_catching_up(call)) {
        /* These may have completed long ago, and their buffers been freed. */
        call->reports = DC_MAX_REPORTS_PER_CALL;
        return limit;
    }
    if (dc_ring_count)
        dc_rings_catch_up();
    const struct dc_ring *ring = limit ? ring_of(call) : NULL;
    if (!ring || !ring->control || !ring->entries || ring->flags & IORING_SETUP_SQPOLL)
        return 0;
    if (ring->flags & DC_RING_SETUP_REWINDS)
        return dc_min(ring->capacity, limit);
    uint32_t waiting =
        control_word(ring, ring->offsets.tail) - control_word(ring, ring->offsets.head);
    return dc_min(dc_min(waiting, ring->capacity), limit);
}

static uintptr_t entry_at(const struct dc_ring *ring, uint32_t position)
{
    uint32_t slot = position & (ring->capacity - 1);
    if (!(ring->flags & DC_RING_SETUP_NO_ARRAY))
        slot = control_word(ring, ring->offsets.array + slot * sizeof slot);
    size_t size = sizeof(struct io_uring_sqe) * (ring->flags & IORING_SETUP_SQE128 ? 2 : 1);
    return slot < ring->capacity ? ring->entries + slot * size : 0;
}

static bool looks_wide(uintptr_t entry)
{
    uint32_t opcode = load(entry + offsetof(struct io_uring_sqe, opcode), sizeof(uint8_t));
    return opcode == DC_RING_OP_WIDE_NOP || opcode == DC_RING_OP_WIDE_COMMAND;
}

/* A second half may look like a wide entry itself, so the run of them is counted in pairs. */
static bool is_second_half(const struct dc_ring *ring, uint32_t first, uint32_t position)
{
    uint32_t run = 0;
    while (run < position && looks_wide(entry_at(ring, first + position - run - 1)))
        run++;
    return run % 2;
}

uintptr_t dc_ring_submission(const struct dc_call *call, uint32_t position)
{
    const struct dc_ring *ring = ring_of(call);
    if (!ring)
        return 0;
    uint32_t first = 0;
    if (is_catching_up(call))
        first = (uint32_t)call->syscall->registers[FIRST];
    else if (!(ring->flags & DC_RING_SETUP_REWINDS))
        first = control_word(ring, ring->offsets.head);
    if (ring->flags & DC_RING_SETUP_MIXED_SIZES && is_second_half(ring, first, position))
        return 0;
    return entry_at(ring, first + position);
}

/* Claims the entries that are new, as far as they have not been overwritten. */
static uint32_t claim_new(struct dc_ring *ring, uint32_t tail, uint32_t counter_mask)
{
    uint32_t seen = ring->seen;
    if (seen == tail || !atomic_compare_exchange_strong(&ring->seen, &seen, tail))
        return 0;
    return dc_min((tail - seen) & counter_mask, ring->capacity);
}

static long refuse(const struct dc_syscall *syscall, void *context)
{
    (void)syscall;
    (void)context;
    return -EINVAL;
}

static void catch_up_with_poller(struct dc_ring *ring)
{
    uint32_t tail = control_word(ring, ring->offsets.tail);
    uint32_t count = claim_new(ring, tail, UINT32_MAX);
    if (!count)
        return;
    struct dc_syscall enter = {.number = SYS_io_uring_enter,
                               .registers = {[RING] = ring - dc_rings,
                                             [COUNT] = (long)count,
                                             [FIRST] = (long)(tail - count),
                                             [FLAGS] = (long)CATCHING_UP}};
    dc_wrap_syscall(&enter, refuse, NULL);
}

static void catch_up_with_buffers(struct dc_ring *ring)
{
    uint32_t tail =
        load(ring->entries + offsetof(struct io_uring_buf_ring, tail), sizeof(uint16_t));
    for (uint32_t left = claim_new(ring, tail, UINT16_MAX); left; left--) {
        struct io_uring_buf buffer;
        size_t slot = (tail - left) & (ring->capacity - 1);
        if (dc_backend_read(&buffer, ring->entries + slot * sizeof buffer, sizeof buffer))
            dc_lend((uintptr_t)buffer.addr, buffer.len);
    }
}

void dc_rings_catch_up(void)
{
    for (struct dc_ring *ring = dc_rings; ring < dc_rings + dc_ring_count; ring++) {
        if (ring->kind == DC_RING_OF_BUFFERS && ring->entries)
            catch_up_with_buffers(ring);
        else if (ring->kind == DC_RING_OF_SUBMISSIONS && ring->flags & IORING_SETUP_SQPOLL &&
                 ring->control && ring->entries)
            catch_up_with_poller(ring);
    }
}
