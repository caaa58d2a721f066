/* Queue pairs that talk to themselves on the guest's soft-RoCE device, through libibverbs. */
#include "tries.h"

#include <infiniband/verbs.h>
#include <stdbool.h>

#define ALL_ACCESS                                                               \
    (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ | \
     IBV_ACCESS_REMOTE_ATOMIC)

enum {
    SIZE = 256,
    GID_INDEX = 1,
    QUEUE_KEY = 0x11111111,
};

static struct ibv_context *context;
static struct ibv_pd *domain;
static struct ibv_ah_attr route = {
    .is_global = 1, .port_num = 1, .grh = {.sgid_index = GID_INDEX, .hop_limit = 1}};

static inline void open_adapter(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    NEED(devices && *devices && (context = ibv_open_device(*devices)));
    NEED((domain = ibv_alloc_pd(context)) &&
         !ibv_query_gid(context, 1, GID_INDEX, &route.grh.dgid));
}

static inline void move_to(struct ibv_qp *pair, enum ibv_qp_state state, int mask)
{
    struct ibv_qp_attr attributes = {
        .qp_state = state,
        .port_num = 1,
        .qp_access_flags = ALL_ACCESS,
        .path_mtu = IBV_MTU_1024,
        .dest_qp_num = pair->qp_num,
        .ah_attr = route,
        .qkey = QUEUE_KEY,
        .max_rd_atomic = 4,
        .max_dest_rd_atomic = 4,
        .rnr_retry = 7,
    };
    NEED(!ibv_modify_qp(pair, &attributes, IBV_QP_STATE | mask));
}

static inline struct ibv_qp *connected(struct ibv_qp *pair)
{
    NEED(pair);
    if (pair->qp_type == IBV_QPT_UD) {
        move_to(pair, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_QKEY);
        move_to(pair, IBV_QPS_RTR, 0);
        move_to(pair, IBV_QPS_RTS, IBV_QP_SQ_PSN);
        return pair;
    }
    move_to(pair, IBV_QPS_INIT, IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
    move_to(pair, IBV_QPS_RTR,
            IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
    move_to(pair, IBV_QPS_RTS,
            IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY | IBV_QP_SQ_PSN |
                IBV_QP_MAX_QP_RD_ATOMIC);
    return pair;
}

static inline struct ibv_qp *new_pair(enum ibv_qp_type type, struct ibv_srq *shared)
{
    struct ibv_qp_init_attr creation = {.send_cq = ibv_create_cq(context, 32, NULL, NULL, 0),
                                        .recv_cq = ibv_create_cq(context, 32, NULL, NULL, 0),
                                        .srq = shared,
                                        .cap = {8, 8, 2, 2, 64},
                                        .qp_type = type};
    return connected(ibv_create_qp(domain, &creation));
}

static inline struct ibv_mr *registered(void *bytes)
{
    struct ibv_mr *region = ibv_reg_mr(domain, bytes, SIZE, ALL_ACCESS);
    NEED(region);
    return region;
}

static inline struct ibv_mr *unset_region(void)
{
    return registered(fresh(SIZE));
}

static inline struct ibv_mr *set_region(void)
{
    return registered(memset(fresh(SIZE), 'a', SIZE));
}

/* Its bytes change nothing in an unset region, so only a completion can define them there. */
static inline struct ibv_mr *region_like_unset(void)
{
    void *bytes = fresh(SIZE);
    DEFCHECK_MAKE_MEM_DEFINED(bytes, SIZE);
    return registered(bytes);
}

static inline struct ibv_sge part(const struct ibv_mr *region, size_t offset, uint32_t size)
{
    return (struct ibv_sge){(uintptr_t)region->addr + offset, size, region->lkey};
}

/* Whether just the bytes from `start` to `end` are defined. */
static inline bool has_set(const struct ibv_mr *region, size_t start, size_t end)
{
    unsigned char bits[SIZE];
    NEED(DEFCHECK_GET_VBITS(region->addr, bits, SIZE) == 1);
    for (size_t i = 0; i < SIZE; i++)
        if (!bits[i] != (i >= start && i < end))
            return false;
    return true;
}

static inline void receive_into(struct ibv_qp *pair, struct ibv_sge buffer)
{
    struct ibv_recv_wr request = {.sg_list = &buffer, .num_sge = 1}, *refused;
    NEED(!(pair->srq ? ibv_post_srq_recv(pair->srq, &request, &refused)
                     : ibv_post_recv(pair, &request, &refused)));
}

static inline void post(struct ibv_qp *pair, struct ibv_sge buffer, struct ibv_send_wr request)
{
    struct ibv_send_wr *refused;
    request.sg_list = &buffer;
    request.num_sge = 1;
    NEED(!ibv_post_send(pair, &request, &refused));
}

static inline struct ibv_send_wr sending(unsigned flags)
{
    return (struct ibv_send_wr){.opcode = IBV_WR_SEND, .send_flags = flags};
}

static inline struct ibv_send_wr reaching(const struct ibv_mr *region, enum ibv_wr_opcode opcode,
                                          unsigned flags)
{
    return (struct ibv_send_wr){
        .opcode = opcode, .send_flags = flags, .wr.rdma = {(uintptr_t)region->addr, region->rkey}};
}

static inline void await(struct ibv_cq *queue)
{
    struct ibv_wc completion;
    while (!ibv_poll_cq(queue, 1, &completion))
        usleep(1000);
    NEED(completion.status == IBV_WC_SUCCESS);
}
