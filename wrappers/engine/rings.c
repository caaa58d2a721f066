/* Learns where rings are from the calls that set them up, map them and end them. */
#include "rings.h"

#include <linux/fcntl.h>
#include <linux/mman.h>
#include <linux/stat.h>

struct dc_ring dc_rings[DC_MAX_RINGS];
_Atomic unsigned dc_ring_count;

static uint64_t inode_of(int fd)
{
    struct statx status = {0};
    DC_SYSCALL(SYS_statx, fd, "", AT_EMPTY_PATH, STATX_INO, &status);
    return status.stx_ino;
}

struct dc_ring *dc_find_ring(uint32_t fd_or_index, bool is_index)
{
    struct dc_ring *const end = dc_rings + dc_ring_count;
    for (struct dc_ring *ring = dc_rings; ring < end; ring++) {
        bool matches = is_index ? ring->registered_index == fd_or_index &&
                                      ring->registering_thread == __builtin_thread_pointer()
                                : ring->fd >= 0 && ring->fd == (int)fd_or_index;
        if (ring->kind == DC_RING_OF_SUBMISSIONS && matches)
            return ring;
    }
    /* The descriptor may be a duplicate. */
    uint64_t inode = is_index ? 0 : inode_of((int)fd_or_index);
    for (struct dc_ring *ring = dc_rings; inode && ring < end; ring++) {
        if (ring->kind != DC_RING_OF_SUBMISSIONS || ring->inode != inode)
            continue;
        if (ring->fd < 0)
            ring->fd = (int)fd_or_index;
        return ring;
    }
    return NULL;
}

static void add(struct dc_ring ring, enum dc_ring_kind kind)
{
    ring.kind = DC_RING_BEING_SET_UP;
    for (unsigned i = 0; i < DC_MAX_RINGS; i++) {
        enum dc_ring_kind unused = DC_RING_UNUSED;
        if (!atomic_compare_exchange_strong(&dc_rings[i].kind, &unused, DC_RING_BEING_SET_UP))
            continue;
        dc_rings[i] = ring;
        dc_rings[i].kind = kind;
        for (unsigned count = dc_ring_count; count <= i;)
            if (atomic_compare_exchange_weak(&dc_ring_count, &count, i + 1))
                break;
        if (kind == DC_RING_OF_BUFFERS || ring.flags & IORING_SETUP_SQPOLL)
            dc_backend_before_judging(dc_rings_catch_up);
        return;
    }
}

static void drop(struct dc_ring *ring)
{
    for (struct dc_ring *other = dc_rings; other < dc_rings + dc_ring_count; other++)
        if (other->kind == DC_RING_OF_BUFFERS && other->owner == ring)
            other->kind = DC_RING_UNUSED;
    ring->kind = DC_RING_UNUSED;
}

static void drop_within(uintptr_t address, size_t size)
{
    for (struct dc_ring *ring = dc_rings; ring < dc_rings + dc_ring_count; ring++)
        if (ring->kind >= DC_RING_OF_SUBMISSIONS && ring->entries && ring->entries - address < size)
            drop(ring);
}

static void register_index(struct dc_ring *ring, uint32_t index)
{
    struct dc_ring *earlier = dc_find_ring(index, true);
    if (earlier)
        earlier->registering_thread = NULL;
    if (ring) {
        ring->registered_index = index;
        ring->registering_thread = __builtin_thread_pointer();
    }
}

/* The last field of both tables of offsets, which headers before 6.5 call resv2. */
static uintptr_t given_memory(const void *offsets)
{
    const uint64_t *end = (const uint64_t *)((const struct io_sqring_offsets *)offsets + 1);
    return (uintptr_t)end[-1];
}

static void observe_setup(uintptr_t parameters_address, int result)
{
    struct io_uring_params parameters;
    if (!dc_backend_read(&parameters, parameters_address, sizeof parameters))
        return;
    struct dc_ring ring = {.capacity = parameters.sq_entries,
                           .fd = -1,
                           .flags = parameters.flags,
                           .offsets = parameters.sq_off};
    if (ring.flags & DC_RING_SETUP_INDEX_ONLY) {
        register_index(&ring, (uint32_t)result);
    } else {
        ring.fd = result;
        ring.inode = inode_of(result);
    }
    if (ring.flags & DC_RING_SETUP_NO_MMAP) {
        ring.entries = given_memory(&parameters.sq_off);
        ring.control = given_memory(&parameters.cq_off);
        drop_within(ring.entries, 1);
    }
    add(ring, DC_RING_OF_SUBMISSIONS);
}

static struct dc_ring *find_buffers(const struct dc_ring *owner, uint16_t group)
{
    for (struct dc_ring *ring = dc_rings; ring < dc_rings + dc_ring_count; ring++)
        if (ring->kind == DC_RING_OF_BUFFERS && ring->owner == owner && ring->group == group)
            return ring;
    return NULL;
}

static void observe_mmap(int fd, uint64_t offset, uintptr_t address)
{
    struct dc_ring *ring = fd >= 0 ? dc_find_ring((uint32_t)fd, false) : NULL;
    if (!ring)
        return;
    if (offset & DC_RING_BUFFERS_OFFSET) {
        uint64_t group = (offset & ~DC_RING_BUFFERS_OFFSET) >> DC_RING_BUFFERS_SHIFT;
        ring = find_buffers(ring, (uint16_t)group);
        if (ring)
            ring->entries = address;
    } else if (offset == IORING_OFF_SQ_RING && !ring->control) {
        ring->control = address;
    } else if (offset == IORING_OFF_SQES && !ring->entries) {
        ring->entries = address;
    }
}

static void observe_buffers(const struct dc_ring *owner, uintptr_t argument, bool begins)
{
    struct io_uring_buf_reg request;
    if (!owner || !dc_backend_read(&request, argument, sizeof request))
        return;
    struct dc_ring *earlier = find_buffers(owner, request.bgid);
    if (earlier) {
        dc_rings_catch_up();
        drop(earlier);
    }
    if (begins)
        add((struct dc_ring){.capacity = request.ring_entries,
                             .entries = (uintptr_t)request.ring_addr,
                             .owner = owner,
                             .group = request.bgid},
            DC_RING_OF_BUFFERS);
}

/* The program maps the ring anew, unless it gave the memory. */
static void observe_resize(struct dc_ring *ring, uintptr_t argument)
{
    struct io_uring_params parameters;
    if (!ring || !dc_backend_read(&parameters, argument, sizeof parameters))
        return;
    bool is_given = ring->flags & DC_RING_SETUP_NO_MMAP;
    ring->entries = is_given ? given_memory(&parameters.sq_off) : 0;
    ring->control = is_given ? given_memory(&parameters.cq_off) : 0;
    ring->capacity = parameters.sq_entries;
    ring->offsets = parameters.sq_off;
}

static void observe_register(const long *arguments, long result)
{
    uint32_t command = (uint32_t)arguments[1] & ~DC_RING_REGISTER_BY_INDEX;
    bool by_index = (uint32_t)arguments[1] & DC_RING_REGISTER_BY_INDEX;
    uintptr_t argument = (uintptr_t)arguments[2];
    if (command == IORING_REGISTER_PBUF_RING || command == IORING_UNREGISTER_PBUF_RING)
        observe_buffers(dc_find_ring((uint32_t)arguments[0], by_index), argument,
                        command == IORING_REGISTER_PBUF_RING);
    if (command == DC_RING_REGISTER_RESIZE)
        observe_resize(dc_find_ring((uint32_t)arguments[0], by_index), argument);
    struct io_uring_rsrc_update update;
    for (long i = 0; command == IORING_REGISTER_RING_FDS && i < result; i++)
        if (dc_backend_read(&update, argument + i * sizeof update, sizeof update))
            register_index(dc_find_ring((uint32_t)update.data, false), update.offset);
}

void dc_rings_observe(const struct dc_syscall *syscall, long result)
{
    const long *r = syscall->registers;
    uint64_t offset_unit = DC_MMAP_OFFSET_UNIT;
    switch (syscall->number) {
    case SYS_io_uring_setup:
        observe_setup((uintptr_t)r[1], (int)result);
        break;
    case SYS_io_uring_register:
        observe_register(r, result);
        break;
    case DC_SYS_MMAP:
        if (r[3] & MAP_SHARED && !(r[3] & MAP_ANONYMOUS))
            observe_mmap((int)r[4], (unsigned long)r[5] * offset_unit, (uintptr_t)result);
        break;
    case SYS_munmap:
        drop_within((uintptr_t)r[0], (size_t)r[1]);
        break;
    default:
        break;
    }
}

/* A mapped ring lives on without its descriptor. One that was never mapped was only a probe. */
void dc_rings_forget_fds(unsigned first, unsigned last)
{
    for (struct dc_ring *ring = dc_rings; ring < dc_rings + dc_ring_count; ring++) {
        if (ring->kind != DC_RING_OF_SUBMISSIONS || ring->fd < 0 || (unsigned)ring->fd < first ||
            (unsigned)ring->fd > last)
            continue;
        ring->fd = -1;
        if (!ring->entries)
            drop(ring);
    }
}
