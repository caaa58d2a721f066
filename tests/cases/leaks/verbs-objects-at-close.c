// Closing an adapter or an event channel reports the objects that the program left on it.
// options: --track-resources=yes
// expect: Still open when its device was closed: RDMA memory region, 5 of them, 320 bytes, on /dev/infiniband/uverbs0
// expect: when its device was closed: RDMA protection domain
// expect: when its device was closed: RDMA completion queue
// expect: when its device was closed: RDMA connection identifier
// expect: not wrong count
// needs: rxe
// stock: yes
// libs: -libverbs -lrdmacm
#include "tries.h"
#include <rdma/rdma_cma.h>
#include <stdbool.h>

static volatile int requests = 5;

static void serve(struct ibv_device *device, bool is_tidy)
{
    static char buffer[64];
    struct ibv_context *context = ibv_open_device(device);
    NEED(context);
    struct ibv_pd *domain = ibv_alloc_pd(context);
    struct ibv_cq_ex *queue = ibv_create_cq_ex(context, &(struct ibv_cq_init_attr_ex){.cqe = 4});
    NEED(domain && queue);
    for (int i = 0; i < requests; i++) {
        struct ibv_mr *region = ibv_reg_mr(domain, buffer, sizeof buffer, 0);
        NEED(region && (!is_tidy || ibv_dereg_mr(region) == 0));
    }
    NEED(!is_tidy || (ibv_destroy_cq(ibv_cq_ex_to_cq(queue)) == 0 && ibv_dealloc_pd(domain) == 0));
    EXPECT_ERRORS(is_tidy ? 0 : 3, ibv_close_device(context));
}

static void listen_once(bool is_tidy)
{
    struct rdma_event_channel *channel = rdma_create_event_channel();
    struct rdma_cm_id *id;
    NEED(channel && rdma_create_id(channel, &id, NULL, RDMA_PS_TCP) == 0);
    NEED(!is_tidy || rdma_destroy_id(id) == 0);
    EXPECT_ERRORS(!is_tidy, rdma_destroy_event_channel(channel));
}

int main(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    NEED(devices && *devices);
    serve(*devices, true);
    serve(*devices, false);
    listen_once(true);
    listen_once(false);
    return 0;
}
