/*
 * Stands in for libibverbs and an adapter, so that the benchmark needs no device. Its one queue
 * pair sends to itself at once, and holds one receive.
 */
#include <infiniband/verbs.h>
#include <string.h>

#undef ibv_reg_mr

static struct ibv_recv_wr receive;
static struct ibv_sge room;
static struct ibv_wc completions[2];
static int waiting;

static int post_recv(struct ibv_qp *pair, struct ibv_recv_wr *request, struct ibv_recv_wr **refused)
{
    (void)pair;
    (void)refused;
    receive = *request;
    room = *request->sg_list;
    return 0;
}

static int post_send(struct ibv_qp *pair, struct ibv_send_wr *request, struct ibv_send_wr **refused)
{
    (void)refused;
    const struct ibv_sge *message = request->sg_list;
    memcpy((void *)(uintptr_t)room.addr, (void *)(uintptr_t)message->addr, message->length);
    completions[waiting++] = (struct ibv_wc){.wr_id = receive.wr_id,
                                             .opcode = IBV_WC_RECV,
                                             .byte_len = message->length,
                                             .qp_num = pair->qp_num};
    completions[waiting++] =
        (struct ibv_wc){.wr_id = request->wr_id, .opcode = IBV_WC_SEND, .qp_num = pair->qp_num};
    return 0;
}

static int poll_cq(struct ibv_cq *queue, int most, struct ibv_wc *results)
{
    (void)queue;
    int count = 0;
    while (count < most && waiting)
        results[count++] = completions[--waiting];
    return count;
}

struct ibv_context *ibv_open_device(struct ibv_device *device)
{
    static struct ibv_context context;
    context = (struct ibv_context){
        device, {.post_recv = post_recv, .post_send = post_send, .poll_cq = poll_cq}};
    return &context;
}

struct ibv_pd *ibv_alloc_pd(struct ibv_context *context)
{
    static struct ibv_pd domain;
    domain.context = context;
    return &domain;
}

struct ibv_mr *ibv_reg_mr(struct ibv_pd *pd, void *addr, size_t length, int access)
{
    (void)access;
    static struct ibv_mr region;
    region = (struct ibv_mr){pd->context, pd, addr, length, .lkey = 1};
    return &region;
}

struct ibv_cq *ibv_create_cq(struct ibv_context *context, int cqe, void *cq_context,
                             struct ibv_comp_channel *channel, int comp_vector)
{
    (void)comp_vector;
    static struct ibv_cq queue;
    queue = (struct ibv_cq){context, channel, cq_context, .cqe = cqe};
    return &queue;
}

struct ibv_qp *ibv_create_qp(struct ibv_pd *pd, struct ibv_qp_init_attr *qp_init_attr)
{
    static struct ibv_qp pair;
    pair = (struct ibv_qp){.context = pd->context,
                           .send_cq = qp_init_attr->send_cq,
                           .recv_cq = qp_init_attr->recv_cq,
                           .qp_num = 1,
                           .qp_type = qp_init_attr->qp_type};
    return &pair;
}
