/*
 * usage: service BUG...
 * Both ends of a service over verbs and the connection manager. It runs once for each argument,
 * with that bug planted, and prints how many errors the run gave. "clean" and "hand" plant none.
 */
#include "case.h"

#include <arpa/inet.h>
#include <defcheck.h>
#include <rdma/rdma_cma.h>
#include <stdbool.h>

#define STEP __attribute__((noinline)) static
#define ALL_ACCESS (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | IBV_ACCESS_REMOTE_READ)

enum {
    BUFFER_SIZE = 4096,
    RECEIVE_SIZE = 1024,
    WRITE_SOURCE = 512,
    READ_TARGET = 1024,
    WRITE_TARGET = 2048,
    GID_INDEX = 1,
};

struct end {
    struct rdma_event_channel *channel;
    struct rdma_cm_id *id;
    struct ibv_pd *domain;
    struct ibv_cq *completions;
    struct ibv_srq *shared;
    char *inbox, *outbox;
    struct ibv_mr *inbox_region, *outbox_region;
};

struct greeting {
    uint64_t address;
    uint32_t key, version;
    uint64_t cookie;
};

struct message {
    uint32_t type, length;
    uint64_t sequence;
    char text[48];
};

static const char *planted;

static bool bug(const char *name)
{
    return strcmp(planted, name) == 0;
}

STEP void act_on(int condition)
{
    if (condition)
        sink++;
    else
        usleep(1);
}

STEP struct rdma_cm_event *await_event(struct end *end, enum rdma_cm_event_type type)
{
    struct rdma_cm_event *event;
    NEED(!rdma_get_cm_event(end->channel, &event) && event->event == type);
    return event;
}

STEP void await_completion(struct end *end, struct ibv_wc *completion)
{
    int count;
    while (!(count = ibv_poll_cq(end->completions, 1, completion)))
        usleep(2000);
    NEED(count == 1);
}

STEP void await_success(struct end *end)
{
    struct ibv_wc completion;
    await_completion(end, &completion);
    NEED(completion.status == IBV_WC_SUCCESS);
}

STEP void make_shared_queue(struct end *end)
{
    struct ibv_srq_init_attr creation;
    creation.attr.max_wr = 16;
    creation.attr.srq_limit = 0;
    if (!bug("srq-max_sge"))
        creation.attr.max_sge = 1;
    end->shared = ibv_create_srq(end->domain, &creation);
}

STEP bool make_pair(struct end *end)
{
    struct ibv_qp_init_attr creation;
    creation.send_cq = creation.recv_cq = end->completions;
    creation.srq = end->shared;
    creation.qp_type = IBV_QPT_RC;
    creation.cap.max_send_wr = creation.cap.max_recv_wr = 16;
    creation.cap.max_send_sge = creation.cap.max_recv_sge = 1;
    bool is_server = end->shared;
    if (is_server || !bug("init-max_inline"))
        creation.cap.max_inline_data = sizeof(struct message);
    if (is_server || !bug("init-sq_sig_all"))
        creation.sq_sig_all = 0;
    return !rdma_create_qp(end->id, end->domain, &creation);
}

STEP void set_up(struct end *end)
{
    NEED(end->domain = ibv_alloc_pd(end->id->verbs));
    NEED(end->completions = ibv_create_cq(end->id->verbs, 32, NULL, NULL, 0));
    end->inbox = fresh(BUFFER_SIZE);
    end->outbox = fresh(BUFFER_SIZE);
    NEED(end->inbox_region = ibv_reg_mr(end->domain, end->inbox, BUFFER_SIZE, ALL_ACCESS));
    NEED(end->outbox_region = ibv_reg_mr(end->domain, end->outbox, BUFFER_SIZE,
                                         bug("payload-readonly-mr") ? 0 : IBV_ACCESS_LOCAL_WRITE));
}

STEP void tear_down(struct end *end)
{
    if (!end->id)
        return;
    if (end->id->qp)
        rdma_destroy_qp(end->id);
    NEED(!end->shared || !ibv_destroy_srq(end->shared));
    NEED(!ibv_dereg_mr(end->outbox_region) && !ibv_dereg_mr(end->inbox_region));
    NEED(!ibv_destroy_cq(end->completions) && !ibv_dealloc_pd(end->domain));
    free(end->inbox);
    free(end->outbox);
    NEED(!rdma_destroy_id(end->id));
}

STEP void greet(struct end *end, bool is_server)
{
    struct greeting on_stack, *on_heap = fresh(sizeof *on_heap);
    struct greeting *greeting = bug("private-heap") ? on_heap : &on_stack;
    greeting->address = (uintptr_t)end->inbox;
    greeting->key = end->inbox_region->rkey;
    greeting->version = 1;
    if (is_server || !(bug("private-stack") || bug("private-heap")))
        greeting->cookie = 5;
    struct rdma_conn_param parameters;
    parameters.private_data = greeting;
    parameters.private_data_len = sizeof *greeting;
    parameters.responder_resources = parameters.initiator_depth = 1;
    parameters.flow_control = 0;
    parameters.rnr_retry_count = 7;
    if (!is_server && !bug("conn-retry_count"))
        parameters.retry_count = 7;
    NEED(!(is_server ? rdma_accept(end->id, &parameters) : rdma_connect(end->id, &parameters)));
    free(on_heap);
}

/* False if the kernel refused a planted bug. */
STEP bool connect_ends(struct end *client, struct end *server, struct sockaddr *address,
                       struct greeting *peer)
{
    NEED(!rdma_create_id(client->channel, &client->id, NULL, RDMA_PS_TCP));
    NEED(!rdma_resolve_addr(client->id, NULL, address, 5000));
    rdma_ack_cm_event(await_event(client, RDMA_CM_EVENT_ADDR_RESOLVED));
    NEED(!rdma_resolve_route(client->id, 5000));
    rdma_ack_cm_event(await_event(client, RDMA_CM_EVENT_ROUTE_RESOLVED));
    set_up(client);
    if (!make_pair(client))
        return false;
    greet(client, false);

    struct rdma_cm_event *event = await_event(server, RDMA_CM_EVENT_CONNECT_REQUEST);
    server->id = event->id;
    rdma_ack_cm_event(event);
    set_up(server);
    make_shared_queue(server);
    if (!server->shared)
        return false;
    NEED(make_pair(server));
    greet(server, true);

    event = await_event(client, RDMA_CM_EVENT_ESTABLISHED);
    memcpy(peer, event->param.conn.private_data, sizeof *peer);
    rdma_ack_cm_event(event);
    rdma_ack_cm_event(await_event(server, RDMA_CM_EVENT_ESTABLISHED));
    NEED(peer->version == 1);
    return true;
}

STEP void post_receive(struct end *end)
{
    struct ibv_sge buffer = {(uintptr_t)end->inbox, RECEIVE_SIZE, end->inbox_region->lkey};
    struct ibv_recv_wr request = {.sg_list = &buffer, .num_sge = 1}, *refused;
    NEED(!ibv_post_srq_recv(end->shared, &request, &refused));
}

STEP void post_send(struct end *end, enum ibv_wr_opcode opcode, void *bytes, unsigned flags,
                    const struct greeting *peer)
{
    struct ibv_sge buffer = {(uintptr_t)bytes, sizeof(struct message), end->outbox_region->lkey};
    struct ibv_send_wr request, *refused;
    request.next = NULL;
    request.sg_list = &buffer;
    request.num_sge = 1;
    request.opcode = opcode;
    if (!bug("wr-send_flags"))
        request.send_flags = IBV_SEND_SIGNALED | flags;
    if (opcode == IBV_WR_SEND_WITH_IMM && !bug("wr-imm_data"))
        request.imm_data = htonl(7);
    if (peer) {
        request.wr.rdma.remote_addr = peer->address + WRITE_TARGET;
        if (!bug("wr-rkey"))
            request.wr.rdma.rkey = peer->key;
    }
    NEED(!ibv_post_send(end->id->qp, &request, &refused));
}

STEP void compose(void *room, bool forgets_sequence)
{
    struct message *message = room;
    message->type = 1;
    message->length = 5;
    memset(message->text, 'a', sizeof message->text);
    if (!forgets_sequence)
        message->sequence = 9;
}

/* Each of these is false if its bug leaves nothing to go on with. */

STEP bool send_from_region(struct end *client, struct end *server)
{
    post_receive(server);
    if (bug("rx-before-completion"))
        act_on(server->inbox[0] == 1);
    char *message = client->outbox;
    compose(message, bug("payload-send") || bug("payload-readonly-mr") || bug("payload-request"));
    if (bug("payload-request")) {
        DEFCHECK_CHECK_MEM_IS_DEFINED(message, sizeof(struct message));
        return false;
    }
    if (bug("free-then-send")) {
        free(client->outbox);
        client->outbox = NULL;
    }
    post_send(client, IBV_WR_SEND_WITH_IMM, message, 0, NULL);
    if (bug("wr-send_flags"))
        return false;
    await_success(client);

    struct ibv_wc arrival;
    await_completion(server, &arrival);
    NEED(arrival.status == IBV_WC_SUCCESS && arrival.byte_len == sizeof(struct message));
    use(server->inbox, arrival.byte_len);
    act_on(arrival.imm_data == htonl(7));
    if (bug("rx-past-byte_len"))
        act_on(server->inbox[arrival.byte_len] == 1);
    return client->outbox && !bug("payload-readonly-mr");
}

STEP bool send_inline(struct end *client, struct end *server)
{
    struct message message;
    compose(&message, bug("payload-inline"));
    post_receive(server);
    if (bug("free-posted-rx")) {
        free(server->inbox);
        server->inbox = NULL;
        return false;
    }
    post_send(client, IBV_WR_SEND, &message, IBV_SEND_INLINE, NULL);
    await_success(client);
    await_success(server);
    return true;
}

STEP bool write_and_read(struct end *client, struct end *server, const struct greeting *peer)
{
    compose(client->outbox + WRITE_SOURCE, bug("payload-write"));
    post_send(client, IBV_WR_RDMA_WRITE, client->outbox + WRITE_SOURCE, 0, peer);
    if (bug("wr-rkey"))
        return false;
    await_success(client);
    NEED(((struct message *)(server->inbox + WRITE_TARGET))->text[4] == 'a');
    post_send(client, IBV_WR_RDMA_READ, client->outbox + READ_TARGET, 0, peer);
    await_success(client);
    use(client->outbox + READ_TARGET, sizeof(struct message));
    return true;
}

STEP void meet_failure(struct end *client, struct greeting peer)
{
    struct ibv_wc none, failure;
    if (bug("wc-empty-poll") && ibv_poll_cq(client->completions, 1, &none) >= 0)
        act_on(none.status == IBV_WC_SUCCESS);
    peer.key ^= 0x7700;
    post_send(client, IBV_WR_RDMA_WRITE, client->outbox + READ_TARGET, 0, &peer);
    await_completion(client, &failure);
    NEED(failure.status != IBV_WC_SUCCESS && failure.qp_num == client->id->qp->qp_num);
    if (bug("wc-after-error"))
        act_on(failure.opcode == IBV_WC_RDMA_WRITE);
}

STEP void register_more(struct ibv_pd *domain)
{
    char *block = calloc(1, 1000);
    struct ibv_mr *region =
        ibv_reg_mr(domain, block, bug("reg-too-long") ? 4000 : 1000, ALL_ACCESS);
    NEED(!region || !ibv_dereg_mr(region));
    free(block);
}

STEP void register_freed(struct ibv_pd *domain)
{
    char *volatile block = calloc(1, 1000);
    free(block);
    struct ibv_mr *region = ibv_reg_mr(domain, block, 1000, ALL_ACCESS);
    NEED(!region || !ibv_dereg_mr(region));
}

STEP void serve(void)
{
    struct end server = {.channel = rdma_create_event_channel()};
    struct end client = {.channel = rdma_create_event_channel()};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {inet_addr("192.0.2.1")}};
    struct rdma_cm_id *listener;
    struct greeting peer;
    NEED(server.channel && client.channel);
    NEED(!rdma_create_id(server.channel, &listener, NULL, RDMA_PS_TCP));
    NEED(!rdma_bind_addr(listener, (struct sockaddr *)&address) && !rdma_listen(listener, 1));
    if (connect_ends(&client, &server, rdma_get_local_addr(listener), &peer) &&
        send_from_region(&client, &server) && send_inline(&client, &server) &&
        write_and_read(&client, &server, &peer)) {
        meet_failure(&client, peer);
        if (strncmp(planted, "reg-", 4) == 0)
            register_more(client.domain);
        if (bug("reg-freed"))
            register_freed(client.domain);
    }
    tear_down(&client);
    tear_down(&server);
    NEED(!rdma_destroy_id(listener));
    rdma_destroy_event_channel(client.channel);
    rdma_destroy_event_channel(server.channel);
}

/* The rest connects a queue pair by hand. Each step sets only what its mask names. */

STEP void find_route(struct ibv_context *context, struct ibv_ah_attr *route, bool is_datagram)
{
    NEED(!ibv_query_gid(context, 1, GID_INDEX, &route->grh.dgid));
    route->is_global = route->port_num = 1;
    route->dlid = route->src_path_bits = route->static_rate = route->sl = 0;
    route->grh.sgid_index = GID_INDEX;
    route->grh.traffic_class = 0;
    if (!(is_datagram && bug("ah-hop_limit")))
        route->grh.hop_limit = 1;
    if (!bug(is_datagram ? "ah-flow_label" : "qp-ah-flow_label"))
        route->grh.flow_label = 0;
}

STEP void initialise(struct ibv_qp *pair)
{
    struct ibv_qp_attr attributes;
    attributes.qp_state = IBV_QPS_INIT;
    attributes.pkey_index = 0;
    attributes.port_num = 1;
    if (!bug("qp-access_flags"))
        attributes.qp_access_flags = ALL_ACCESS;
    ibv_modify_qp(pair, &attributes,
                  IBV_QP_STATE | IBV_QP_PKEY_INDEX | IBV_QP_PORT | IBV_QP_ACCESS_FLAGS);
}

STEP void get_ready_to_receive(struct ibv_qp *pair)
{
    struct ibv_qp_attr attributes;
    attributes.qp_state = IBV_QPS_RTR;
    attributes.path_mtu = IBV_MTU_1024;
    attributes.dest_qp_num = pair->qp_num;
    attributes.max_dest_rd_atomic = 1;
    attributes.min_rnr_timer = 12;
    if (!bug("qp-rq_psn"))
        attributes.rq_psn = 0;
    find_route(pair->context, &attributes.ah_attr, false);
    ibv_modify_qp(pair, &attributes,
                  IBV_QP_STATE | IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
                      IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
}

STEP void get_ready_to_send(struct ibv_qp *pair)
{
    struct ibv_qp_attr attributes;
    attributes.qp_state = IBV_QPS_RTS;
    attributes.retry_cnt = attributes.rnr_retry = 7;
    attributes.sq_psn = 0;
    attributes.max_rd_atomic = 1;
    if (!bug("qp-timeout"))
        attributes.timeout = 14;
    ibv_modify_qp(pair, &attributes,
                  IBV_QP_STATE | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
                      IBV_QP_SQ_PSN | IBV_QP_MAX_QP_RD_ATOMIC);
}

STEP void make_address_handle(struct ibv_pd *domain)
{
    struct ibv_ah_attr route;
    find_route(domain->context, &route, true);
    struct ibv_ah *handle = ibv_create_ah(domain, &route);
    NEED(handle && !ibv_destroy_ah(handle));
}

STEP void connect_by_hand(void)
{
    struct ibv_device **devices = ibv_get_device_list(NULL);
    struct ibv_context *context = devices && *devices ? ibv_open_device(*devices) : NULL;
    NEED(context);
    struct ibv_pd *domain = ibv_alloc_pd(context);
    struct ibv_cq *queue = ibv_create_cq(context, 4, NULL, NULL, 0);
    struct ibv_qp *pair = ibv_create_qp(domain, &(struct ibv_qp_init_attr){.send_cq = queue,
                                                                           .recv_cq = queue,
                                                                           .qp_type = IBV_QPT_RC,
                                                                           .cap = {4, 4, 1, 1}});
    NEED(pair);
    initialise(pair);
    get_ready_to_receive(pair);
    get_ready_to_send(pair);
    NEED(pair->state == IBV_QPS_RTS || !bug("hand"));
    make_address_handle(domain);
    NEED(!ibv_destroy_qp(pair) && !ibv_destroy_cq(queue) && !ibv_dealloc_pd(domain));
    NEED(!ibv_close_device(context));
    ibv_free_device_list(devices);
}

int main(int count, char **words)
{
    for (int i = 1; i < count; i++) {
        planted = words[i];
        unsigned before = DEFCHECK_COUNT_ERRORS;
        if (bug("hand") || strncmp(planted, "qp-", 3) == 0 || strncmp(planted, "ah-", 3) == 0)
            connect_by_hand();
        else
            serve();
        printf("%s: %u errors\n", planted, (unsigned)DEFCHECK_COUNT_ERRORS - before);
    }
    return 0;
}
