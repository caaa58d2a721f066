// What posts check, what completions define, and when a posted buffer may be freed.
// expect: not wrong count
// expect: not unhandled
// expect: ibv_post_send(wr)[1].sg_list[1].addr points to uninitialised
// expect: ibv_post_send(wr)[0].wr.ud.remote_qkey points to uninitialised
// expect: ibv_post_recv(wr)[0].sg_list[0].addr points to unaddressable
// expect: ibv_wr_complete(wr)[0].sg_list[0].addr points to uninitialised
// expect: ibv_wr_set_inline_data(addr) points to uninitialised
// expect: has yet to send from this block
// expect: An RDMA read or atomic has yet to fill this block
// expect: created by a failed work completion
// libs: -libverbs
// needs: rxe
#include "pairs.h"

static void payloads(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *set = set_region(), *unset = unset_region(), *target = set_region();
    struct ibv_sge good = part(set, 0, 8), mixed[] = {good, part(unset, 0, 2)};
    struct ibv_send_wr first = reaching(target, IBV_WR_RDMA_WRITE, 0), second = first, *refused;
    first.next = &second;
    first.sg_list = second.sg_list = mixed;
    first.num_sge = 1;
    second.num_sge = 2;
    REPORTED(NEED(!ibv_post_send(pair, &first, &refused)));

    /* A region may go by other addresses than its own, even by those of other memory. */
    struct ibv_send_wr writing = reaching(target, IBV_WR_RDMA_WRITE, 0);
    struct ibv_mr *alias = ibv_reg_mr_iova(domain, set->addr, 8, (uintptr_t)set->addr + 4096, 0);
    NEED(alias);
    SILENT(post(pair, (struct ibv_sge){(uintptr_t)set->addr + 4096, 8, alias->lkey}, writing));
    uint64_t low = (uintptr_t)unset->addr % 4096;
    NEED((alias = ibv_reg_mr_iova(domain, unset->addr, 8, low, 0)));
    REPORTED(post(pair, (struct ibv_sge){low, 8, alias->lkey}, writing));

    /* A fence makes the write wait for the read. */
    SILENT(post(pair, part(unset, 64, 8), reaching(set, IBV_WR_RDMA_READ, 0)));
    writing.send_flags = IBV_SEND_FENCE;
    SILENT(post(pair, part(unset, 64, 8), writing));
    writing.send_flags |= IBV_SEND_SIGNALED;
    REPORTED(post(pair, part(unset, 128, 8), writing));
    await(pair->send_cq);
}

static void receives(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *source = region_like_unset(), *first = unset_region(), *second = unset_region();
    struct ibv_sge halves[] = {part(first, 0, 16), part(first, 16, 200)};
    struct ibv_recv_wr request = {.sg_list = halves, .num_sge = 2}, *refused;
    NEED(!ibv_post_recv(pair, &request, &refused));
    receive_into(pair, part(second, 0, SIZE));
    post(pair, part(source, 0, 21), sending(0));
    post(pair, part(source, 0, 3), sending(IBV_SEND_SIGNALED));
    await(pair->send_cq);
    NEED(has_set(first, 0, 0));
    await(pair->recv_cq);
    NEED(has_set(first, 0, 21) && has_set(second, 0, 0));
    await(pair->recv_cq);
    NEED(has_set(second, 0, 3));

    struct ibv_mr *bystander = unset_region(), *target = unset_region();
    receive_into(pair, part(bystander, 0, SIZE));
    post(pair, part(set_region(), 0, 64), reaching(target, IBV_WR_RDMA_WRITE_WITH_IMM, 0));
    await(pair->recv_cq);
    NEED(has_set(bystander, 0, 0) && has_set(target, 0, 64));
}

static void datagrams(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_UD, NULL);
    struct ibv_mr *target = unset_region();
    struct ibv_send_wr request = sending(0);
    request.wr.ud.ah = ibv_create_ah(domain, &route);
    request.wr.ud.remote_qpn = pair->qp_num;
    request.wr.ud.remote_qkey = QUEUE_KEY;
    receive_into(pair, part(target, 0, SIZE));
    post(pair, part(region_like_unset(), 0, 16), request);
    await(pair->recv_cq);
    NEED(has_set(target, 0, sizeof(struct ibv_grh) + 16));

    request.wr.ud.remote_qkey = *(uint32_t *)fresh(sizeof(uint32_t));
    REPORTED(post(pair, part(target, 0, 8), request));
}

static void fetches(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *source = region_like_unset(), *read = unset_region(), *added = unset_region();
    post(pair, part(read, 0, 40), reaching(source, IBV_WR_RDMA_READ, 0));
    post(pair, part(added, 0, 8),
         (struct ibv_send_wr){
             .opcode = IBV_WR_ATOMIC_FETCH_AND_ADD,
             .send_flags = IBV_SEND_SIGNALED,
             .wr.atomic = {.remote_addr = (uintptr_t)source->addr, .rkey = source->rkey}});
    NEED(has_set(read, 0, 0) && has_set(added, 0, 0));
    await(pair->send_cq);
    NEED(has_set(read, 0, 40) && has_set(added, 0, 8));
}

static void await_change(const volatile char *flag)
{
    while (!*flag)
        usleep(1000);
}

static void polled_buffers(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *source = set_region();
    char *inbox = fresh(SIZE), *ring = fresh(SIZE);
    inbox[63] = ring[63] = 0;
    receive_into(pair, part(registered(inbox), 0, SIZE));
    post(pair, part(source, 0, 64), sending(0));
    post(pair, part(source, 0, 64), reaching(registered(ring), IBV_WR_RDMA_WRITE, 0));
    SILENT(await_change(inbox + 63); use(inbox, 64));
    SILENT(await_change(ring + 63); use(ring, 64));
}

static struct ibv_mr *posted(struct ibv_qp *pair)
{
    struct ibv_mr *region = unset_region();
    receive_into(pair, part(region, 0, SIZE));
    return region;
}

static void freeing_sends(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *peer = set_region(), *region = set_region();
    post(pair, part(region, 0, 8), reaching(peer, IBV_WR_RDMA_WRITE, 0));
    REPORTED(free(region->addr));
    post(pair, part(region = set_region(), 0, 8), reaching(peer, IBV_WR_RDMA_WRITE, 0));
    post(pair, part(peer, 0, 8), reaching(peer, IBV_WR_RDMA_WRITE, IBV_SEND_SIGNALED));
    await(pair->send_cq);
    SILENT(free(region->addr));

    struct ibv_mr *inbox = posted(pair);
    post(pair, part(region = set_region(), 0, 8), sending(0));
    await(pair->recv_cq);
    SILENT(free(region->addr); free(inbox->addr));

    post(pair, part(region = unset_region(), 0, 8), reaching(peer, IBV_WR_RDMA_READ, 0));
    REPORTED(free(region->addr));
}

static void freeing_receives(void)
{
    struct ibv_qp *pair = new_pair(IBV_QPT_RC, NULL);
    struct ibv_mr *region = posted(pair);
    REPORTED(free(region->addr));
    REPORTED(receive_into(pair, part(region, 0, SIZE)));

    void *bytes = (region = posted(pair))->addr;
    NEED(!ibv_dereg_mr(region));
    SILENT(free(bytes));

    struct ibv_mr *accepted = unset_region(), *rejected = unset_region();
    struct ibv_sge one = part(accepted, 0, 8), many[32] = {part(rejected, 0, 8)};
    struct ibv_recv_wr second = {.sg_list = many, .num_sge = 32}, *refused;
    struct ibv_recv_wr first = {.next = &second, .sg_list = &one, .num_sge = 1};
    NEED(ibv_post_recv(pair, &first, &refused) && refused == &second);
    SILENT(free(rejected->addr));
    REPORTED(free(accepted->addr));

    region = posted(pair);
    move_to(pair, IBV_QPS_ERR, 0);
    SILENT(free(region->addr));

    struct ibv_srq *shared = ibv_create_srq(domain, &(struct ibv_srq_init_attr){.attr = {4, 1}});
    region = posted(pair = new_pair(IBV_QPT_RC, shared));
    REPORTED(free(posted(pair)->addr));
    NEED(!ibv_destroy_qp(pair));
    SILENT(free(region->addr));
}

static void register_range(uintptr_t start, uintptr_t end)
{
    NEED(ibv_reg_mr(domain, (void *)start, end - start, ALL_ACCESS));
}

static void rounded_registrations(void)
{
    for (int i = 0; i < 20; i++) {
        void *neighbour = fresh(600);
        uintptr_t start = (uintptr_t)fresh(600), end = start + 600;
        if (i % 2)
            free(neighbour);
        for (uintptr_t unit = 16; unit <= 4096; unit *= 4)
            SILENT(register_range(start & -unit, (end + unit - 1) & -unit));
    }
    char *volatile pages = aligned_alloc(4096, 8192);
    free(pages);
    REPORTED(register_range((uintptr_t)pages, (uintptr_t)pages + 8192));
}

static enum ibv_wc_status await_extended(struct ibv_cq_ex *queue)
{
    while (ibv_start_poll(queue, &(struct ibv_poll_cq_attr){0}))
        usleep(1000);
    enum ibv_wc_status status = queue->status;
    EXPECT_ERRORS(status != IBV_WC_SUCCESS, if (ibv_wc_read_opcode(queue) == IBV_WC_TSO) sink++);
    ibv_end_poll(queue);
    return status;
}

static void build_send(struct ibv_qp_ex *pair, struct ibv_sge buffer)
{
    ibv_wr_start(pair);
    ibv_wr_send(pair);
    ibv_wr_set_sge(pair, buffer.lkey, buffer.addr, buffer.length);
}

static void extended_objects(uint64_t fields)
{
    struct ibv_cq_ex *queue =
        ibv_create_cq_ex(context, &(struct ibv_cq_init_attr_ex){.cqe = 16, .wc_flags = fields});
    struct ibv_qp_init_attr_ex creation = {
        .send_cq = ibv_cq_ex_to_cq(queue),
        .recv_cq = ibv_cq_ex_to_cq(queue),
        .cap = {8, 8, 1, 1, 64},
        .qp_type = IBV_QPT_RC,
        .comp_mask = IBV_QP_INIT_ATTR_PD | IBV_QP_INIT_ATTR_SEND_OPS_FLAGS,
        .pd = domain,
        .send_ops_flags = IBV_QP_EX_WITH_SEND | IBV_QP_EX_WITH_RDMA_READ};
    struct ibv_qp *plain = connected(ibv_create_qp_ex(context, &creation));
    struct ibv_qp_ex *pair = ibv_qp_to_qp_ex(plain);
    struct ibv_mr *source = region_like_unset(), *target = posted(plain);
    build_send(pair, part(source, 0, 24));
    NEED(!ibv_wr_complete(pair) && !await_extended(queue) && has_set(target, 0, 24));

    pair->wr_flags = IBV_SEND_SIGNALED;
    ibv_wr_start(pair);
    ibv_wr_rdma_read(pair, source->rkey, (uintptr_t)source->addr);
    target = unset_region();
    ibv_wr_set_sge(pair, target->lkey, (uintptr_t)target->addr, 32);
    NEED(!ibv_wr_complete(pair) && !await_extended(queue) && has_set(target, 0, 32));
    pair->wr_flags = 0;

    SILENT(build_send(pair, part(source = unset_region(), 0, 8)); ibv_wr_abort(pair));
    SILENT(build_send(pair, part(source, 0, 8)); memset(source->addr, 1, 8));
    posted(plain);
    SILENT(NEED(!ibv_wr_complete(pair) && !await_extended(queue)));
    posted(plain);
    REPORTED(build_send(pair, part(source, 8, 8)); NEED(!ibv_wr_complete(pair)));
    NEED(!await_extended(queue));

    ibv_wr_start(pair);
    ibv_wr_send(pair);
    REPORTED(ibv_wr_set_inline_data(pair, fresh(SIZE), 2));
    ibv_wr_abort(pair);

    posted(plain);
    move_to(plain, IBV_QPS_ERR, 0);
    NEED(await_extended(queue) == IBV_WC_WR_FLUSH_ERR);
}

int main(void)
{
    open_adapter();
    payloads();
    receives();
    datagrams();
    fetches();
    polled_buffers();
    freeing_sends();
    freeing_receives();
    rounded_registrations();
    extended_objects(IBV_WC_STANDARD_FLAGS);
    extended_objects(IBV_WC_EX_WITH_BYTE_LEN);
    return 0;
}
