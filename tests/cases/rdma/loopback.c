// Each kind of object that soft-RoCE has, through Debian's library. The adapter writes the very
// bytes that the unset target held, so only the completion can have defined them.
// expect: clean
// expect: not unhandled
// libs: -libverbs
// needs: rxe
// stock: yes
#include "case.h"

#include <defcheck.h>
#include <infiniband/verbs.h>

enum {
    SIZE = 256,
    GID_INDEX = 1
};

static struct ibv_context *context;
static struct ibv_pd *domain;
static struct ibv_ah_attr route = {.is_global = 1, .port_num = 1, .grh.sgid_index = GID_INDEX};

static void connect_to_itself(struct ibv_qp *pair)
{
    struct ibv_qp_attr attributes = {
        .qp_state = IBV_QPS_INIT,
        .port_num = 1,
        .qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
        .path_mtu = IBV_MTU_1024,
        .dest_qp_num = pair->qp_num,
        .ah_attr = route,
    };
    NEED(!ibv_modify_qp(pair, &attributes,
                        IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS));
    attributes.qp_state = IBV_QPS_RTR;
    NEED(!ibv_modify_qp(pair, &attributes,
                        IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN |
                            IBV_QP_RQ_PSN | IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER));
    attributes.qp_state = IBV_QPS_RTS;
    NEED(!ibv_modify_qp(pair, &attributes,
                        IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                            IBV_QP_SQ_PSN | IBV_QP_MAX_QP_RD_ATOMIC));
}

static void send_over_unset_bytes(struct ibv_qp *pair, struct ibv_comp_channel *channel)
{
    char *source = fresh(SIZE);
    char *target = fresh(SIZE);
    memcpy(source, target, SIZE);
    DEFCHECK_MAKE_MEM_DEFINED(source, SIZE);
    struct ibv_mr *from = ibv_reg_mr(domain, source, SIZE, 0);
    struct ibv_mr *to = ibv_reg_mr(domain, target, SIZE, IBV_ACCESS_LOCAL_WRITE);
    NEED(from && to);

    struct ibv_recv_wr receive = {.sg_list = &(struct ibv_sge){(uintptr_t)target, SIZE, to->lkey},
                                  .num_sge = 1};
    struct ibv_send_wr send = {.sg_list = &(struct ibv_sge){(uintptr_t)source, SIZE, from->lkey},
                               .num_sge = 1,
                               .opcode = IBV_WR_SEND};
    struct ibv_recv_wr *bad_receive;
    struct ibv_send_wr *bad_send;
    NEED(!ibv_req_notify_cq(pair->recv_cq, 0));
    NEED(!ibv_post_srq_recv(pair->srq, &receive, &bad_receive));
    NEED(!ibv_post_send(pair, &send, &bad_send));

    struct ibv_cq *queue;
    void *cookie;
    struct ibv_wc done;
    NEED(!ibv_get_cq_event(channel, &queue, &cookie));
    ibv_ack_cq_events(queue, 1);
    NEED(ibv_poll_cq(queue, 1, &done) == 1 && done.status == IBV_WC_SUCCESS);
    use(target, SIZE);
    NEED(write(scratch(), target, done.byte_len) == SIZE);
    NEED(!ibv_dereg_mr(from) && !ibv_dereg_mr(to));
}

static void other_objects(void)
{
    struct ibv_device_attr_ex device;
    struct ibv_gid_entry gids[16];
    NEED(!ibv_query_device_ex(context, NULL, &device));
    ssize_t count = ibv_query_gid_table(context, gids, 16, 0);
    NEED(count > 0);
    use(gids, count * sizeof *gids);

    struct ibv_ah *address = ibv_create_ah(domain, &route);
    struct ibv_mw *window = ibv_alloc_mw(domain, IBV_MW_TYPE_1);
    NEED(address && window && !ibv_destroy_ah(address) && !ibv_dealloc_mw(window));
}

int main(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    NEED(devices && *devices && (context = ibv_open_device(*devices)));
    NEED((domain = ibv_alloc_pd(context)) &&
         !ibv_query_gid(context, 1, GID_INDEX, &route.grh.dgid));
    route.grh.hop_limit = 1;
    other_objects();

    struct ibv_comp_channel *channel = ibv_create_comp_channel(context);
    struct ibv_cq *queue = ibv_create_cq(context, 4, NULL, channel, 0);
    struct ibv_srq *shared = ibv_create_srq(domain, &(struct ibv_srq_init_attr){.attr = {4, 1}});
    NEED(queue && shared && !ibv_resize_cq(queue, 64));
    NEED(!ibv_modify_srq(shared, &(struct ibv_srq_attr){.srq_limit = 1}, IBV_SRQ_LIMIT));
    struct ibv_qp_init_attr creation = {
        .send_cq = queue, .recv_cq = queue, .srq = shared, .cap = {4, 0, 1}, .qp_type = IBV_QPT_RC};
    struct ibv_qp *pair = ibv_create_qp(domain, &creation);
    NEED(pair);
    connect_to_itself(pair);
    send_over_unset_bytes(pair, channel);

    struct ibv_async_event event;
    NEED(!ibv_get_async_event(context, &event) && event.event_type == IBV_EVENT_SRQ_LIMIT_REACHED);
    ibv_ack_async_event(&event);

    struct ibv_qp_attr state;
    struct ibv_srq_attr limits;
    NEED(!ibv_query_qp(pair, &state, IBV_QP_STATE, &creation) && state.qp_state == IBV_QPS_RTS);
    NEED(!ibv_query_srq(shared, &limits) && limits.max_wr >= 4);
    NEED(!ibv_destroy_qp(pair) && !ibv_destroy_srq(shared) && !ibv_destroy_cq(queue));
    NEED(!ibv_dealloc_pd(domain) && !ibv_close_device(context));
}
