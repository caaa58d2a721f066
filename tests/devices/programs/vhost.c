#include "devices.h"

#include <linux/vhost.h>
#include <sys/eventfd.h>

#define PAGE 4096
#define RING(fd, request, value) \
    WITH(fd, request, struct vhost_vring_state, it->index = 0, it->num = (value))
#define RING_FILE(device, request, file) \
    WITH(device, request, struct vhost_vring_file, it->index = 0, it->fd = (file))

static void network(int fd)
{
    ASK(fd, VHOST_SET_FORK_FROM_OWNER, GET(fd, VHOST_GET_FORK_FROM_OWNER, uint8_t));
    ASK(fd, VHOST_SET_OWNER, 0);
    GET(fd, VHOST_GET_FEATURES, uint64_t);
    SET(fd, VHOST_SET_FEATURES, uint64_t, 0);
    WITH_TAIL(fd, VHOST_GET_FEATURES_ARRAY, struct vhost_features_array, 32, it->count = 4);
    WITH_TAIL(fd, VHOST_SET_FEATURES_ARRAY, struct vhost_features_array, 8, it->count = 1,
              it->features[0] = 0);
    ASK(fd, VHOST_SET_BACKEND_FEATURES, GET(fd, VHOST_GET_BACKEND_FEATURES, uint64_t));
    char *memory = aligned_alloc(PAGE, PAGE);
    struct vhost_memory *table = WITH_TAIL(
        fd, VHOST_SET_MEM_TABLE, struct vhost_memory, sizeof it->regions[0], it->nregions = 1,
        it->padding = it->regions[0].guest_phys_addr = 0, it->regions[0].memory_size = PAGE,
        it->regions[0].userspace_addr = ADDRESS(memory));
    READS(fd, VHOST_SET_MEM_TABLE, table, table->padding);
    SET(fd, VHOST_SET_LOG_BASE, uint64_t, ADDRESS(memory));
    SET(fd, VHOST_SET_LOG_FD, int, -1);
    RING(fd, VHOST_SET_VRING_NUM, 4);
    RING(fd, VHOST_SET_VRING_BASE, 0);
    RING(fd, VHOST_SET_VRING_BUSYLOOP_TIMEOUT, 0);
    WITH(fd, VHOST_GET_VRING_BASE, struct vhost_vring_state, it->index = 0);
    WITH(fd, VHOST_GET_VRING_BUSYLOOP_TIMEOUT, struct vhost_vring_state, it->index = 0);
    WITH(fd, VHOST_SET_VRING_ADDR, struct vhost_vring_addr, CLEAR(*it),
         it->desc_user_addr = ADDRESS(memory));
    RING_FILE(fd, VHOST_SET_VRING_KICK, eventfd(0, 0));
    RING_FILE(fd, VHOST_SET_VRING_CALL, eventfd(0, 0));
    RING_FILE(fd, VHOST_SET_VRING_ERR, eventfd(0, 0));
    RING_FILE(fd, VHOST_NET_SET_BACKEND, -1);
    ASK(fd, VHOST_RESET_OWNER, 0);
}

int main(void)
{
    network(open_device("/dev/vhost-net"));
    int sockets = open_device("/dev/vhost-vsock");
    ASK(sockets, VHOST_SET_OWNER, 0);
    SET(sockets, VHOST_VSOCK_SET_GUEST_CID, uint64_t, 42);
    SET(sockets, VHOST_VSOCK_SET_RUNNING, int, 0);
}
