/* The connection manager's commands, and management datagrams. */
#include "methods.h"

#include <netinet/in.h>
#include <rdma/ib_user_mad.h>
#include <rdma/rdma_user_cm.h>

static int manager;

static struct {
    struct rdma_ucm_cmd_hdr header;
    uint64_t words[64];
} message;
static uint64_t answer[64];
static char prefix[64];

/* Declares `request`, all zero. */
#define COMMAND(name, type)           \
    struct rdma_ucm_##type *request = \
        begin_command(RDMA_USER_CM_CMD_##name, #name, sizeof(struct rdma_ucm_##type))
#define SEND(kernel) \
    begin_call(HERE, prefix, kernel, SYS_write, manager, (long)&message, sizeof message)

#define READS_ONLY(name, type, field) \
    do {                              \
        COMMAND(name, type);          \
        SEND(NULL);                   \
        READS_FIELD(request, field);  \
    } while (0)

#define ANSWERS(name, type, answer_type)                    \
    do {                                                    \
        COMMAND(name, type);                                \
        request->response = POINTER(answer);                \
        SEND(NULL);                                         \
        READS_FIELD(request, response);                     \
        WRITES(*(struct answer_type *)answer);              \
        LEAVES(BYTES((struct answer_type *)answer + 1, 1)); \
    } while (0)

static void *begin_command(uint32_t command, const char *name, size_t size)
{
    memset(&message, 0, sizeof message);
    message.header = (struct rdma_ucm_cmd_hdr){command, size, sizeof answer};
    snprintf(prefix, sizeof prefix, "write(RDMA_USER_CM_CMD_%s)", name);
    return message.words;
}

static void plain_commands(void)
{
    READS_ONLY(BIND_IP, bind_ip, id);
    READS_ONLY(RESOLVE_IP, resolve_ip, timeout_ms);
    READS_ONLY(RESOLVE_ADDR, resolve_addr, reserved);
    READS_ONLY(RESOLVE_ROUTE, resolve_route, timeout_ms);
    READS_ONLY(LISTEN, listen, backlog);
    READS_ONLY(REJECT, reject, reason);
    READS_ONLY(DISCONNECT, disconnect, id);
    READS_ONLY(NOTIFY, notify, event);
    READS_ONLY(SET_OPTION, set_option, optname);
}

static void commands_with_responses(void)
{
    ANSWERS(CREATE_ID, create_id, rdma_ucm_create_id_resp);
    ANSWERS(DESTROY_ID, destroy_id, rdma_ucm_destroy_id_resp);
    ANSWERS(MIGRATE_ID, migrate_id, rdma_ucm_migrate_resp);
    ANSWERS(QUERY_ROUTE, query, rdma_ucm_query_route_resp);
    ANSWERS(QUERY, query, rdma_ucm_query_addr_resp);
    ANSWERS(INIT_QP_ATTR, init_qp_attr, ib_uverbs_qp_attr);
    ANSWERS(GET_EVENT, get_event, rdma_ucm_event_resp);
    ANSWERS(JOIN_IP_MCAST, join_ip_mcast, rdma_ucm_create_id_resp);
    ANSWERS(JOIN_MCAST, join_mcast, rdma_ucm_create_id_resp);
    ANSWERS(LEAVE_MCAST, destroy_id, rdma_ucm_destroy_id_resp);
}

static void addresses(void)
{
    COMMAND(BIND, bind);
    struct sockaddr_in *four = (void *)&request->addr;
    four->sin_family = AF_INET;
    SEND(NULL);
    READS(four->sin_port, ".addr.sin_port");
    IGNORES(four->sin_zero);

    struct sockaddr_in6 *six = (void *)&request->addr;
    six->sin6_family = AF_INET6;
    READS(six->sin6_addr.s6_addr[15], ".addr.sin6_addr");
    IGNORES(six->sin6_scope_id);
    memcpy(&six->sin6_addr, "\xfe\x80", 2);
    READS(six->sin6_scope_id, ".addr.sin6_scope_id");
}

static void connecting(void)
{
    COMMAND(CONNECT, connect);
    request->conn_param.private_data_len = 4;
    SEND(NULL);
    READS(request->conn_param.private_data[3], ".conn_param.private_data");
    IGNORES(request->conn_param.private_data[4]);
    READS_FIELD(request, conn_param.retry_count);
    READS_FIELD(request, ece.attr_mod);
    message.header.in -= sizeof request->ece;
    IGNORES(request->ece);
}

static void accepting(void)
{
    COMMAND(ACCEPT, accept);
    SEND(NULL);
    IGNORES(request->conn_param.qp_num);
    request->conn_param.valid = 1;
    READS_FIELD(request, conn_param.qp_num);
    IGNORES(request->conn_param.retry_count);
    IGNORES(request->uid);
    IGNORES(message.header.out);
}

static long connection_request(void *argument)
{
    REPLY(*(struct rdma_ucm_event_resp *)answer, .id = 9, .event = 4);
    return sizeof message;
}

static void arriving(void)
{
    COMMAND(GET_EVENT, get_event);
    request->response = POINTER(answer);
    SEND(connection_request);
    CREATES("RDMA connection identifier", 9, 0);
    READS(message.header.out, "write(buf).out");
}

static long one_path(void *argument)
{
    REPLY(((struct rdma_ucm_query_path_resp *)answer)->num_paths, 1);
    return sizeof message;
}

static void paths(void)
{
    COMMAND(QUERY, query);
    struct rdma_ucm_query_path_resp *response = (void *)answer;
    request->response = POINTER(answer);
    request->option = RDMA_USER_CM_QUERY_PATH;
    SEND(one_path);
    WRITES(response->path_data[0]);
    LEAVES(response->path_data[1]);
}

static long no_room(void *argument)
{
    REPLY(((struct ib_user_mad *)argument)->hdr.length, 1000);
    return -ENOSPC;
}

static void datagrams(void)
{
    int port = simulate_device(&(struct device){.path = "/dev/infiniband/umad0", .major = 231});
    struct ib_user_mad_reg_req2 agent = {.id = 3};
    IOCTL(port, IB_USER_MAD_REGISTER_AGENT2, &agent, NULL);
    IGNORES(agent.method_mask);
    agent.mgmt_class = 3;
    READS(agent.method_mask, ".method_mask");
    CREATES("InfiniBand management agent", 3, 0);
    IOCTL(port, IB_USER_MAD_UNREGISTER_AGENT, &agent.id, NULL);
    RELEASES("InfiniBand management agent", 3);

    struct ib_user_mad *datagram = memset(answer, 0, sizeof answer);
    SYSCALL(SYS_write, port, datagram, sizeof *datagram + 256, NULL);
    READS(datagram->hdr.lid, "write(buf).hdr.lid");
    READS(datagram->data[31], "write(buf).data");
    IGNORES(datagram->hdr.gid);
    IGNORES(datagram->hdr.length);
    SYSCALL(SYS_read, port, datagram, sizeof *datagram + 256, no_room);
}

void run_scenarios(void)
{
    manager = simulate_device(&(struct device){.path = "/dev/infiniband/rdma_cm", .major = 10});
    plain_commands();
    commands_with_responses();
    addresses();
    connecting();
    accepting();
    arriving();
    paths();
    datagrams();
}
