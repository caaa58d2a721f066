/* Commands that create, query and release objects. */
#include "verbs.h"

#define MAKES(kind, request) ((request), SEND(), CREATES(kind, NEW_HANDLE, 0))

/* The request names an object in `field`, and releases it. */
#define UNMAKES(kind, begin, name, field, type, ...)                             \
    do {                                                                         \
        struct ib_uverbs_##type *request = begin(name, SIZE(type), __VA_ARGS__); \
        request->field = 5;                                                      \
        SEND();                                                                  \
        READS_FIELD(request, field);                                             \
        RELEASES(kind, 5);                                                       \
    } while (0)

static void creations(void)
{
    MAKES("file descriptor", VERB(GET_CONTEXT, SIZE(get_context), SIZE(get_context_resp)));
    MAKES("file descriptor", VERB(CREATE_COMP_CHANNEL, SIZE(create_comp_channel), 4));
    MAKES("RDMA protection domain", VERB(ALLOC_PD, SIZE(alloc_pd), SIZE(alloc_pd_resp)));
    MAKES("RDMA XRC domain", VERB(OPEN_XRCD, SIZE(open_xrcd), SIZE(open_xrcd_resp)));
    MAKES("RDMA address handle", VERB(CREATE_AH, SIZE(create_ah), SIZE(create_ah_resp)));
    MAKES("RDMA memory window", VERB(ALLOC_MW, SIZE(alloc_mw), SIZE(alloc_mw_resp)));
    MAKES("RDMA completion queue", VERB(CREATE_CQ, SIZE(create_cq), SIZE(create_cq_resp)));
    MAKES("RDMA completion queue",
          EXTENDED_VERB(CREATE_CQ, SIZE(ex_create_cq), SIZE(ex_create_cq_resp)));
    MAKES("RDMA queue pair", VERB(CREATE_QP, SIZE(create_qp), SIZE(create_qp_resp)));
    MAKES("RDMA queue pair", EXTENDED_VERB(CREATE_QP, SIZE(ex_create_qp), SIZE(ex_create_qp_resp)));
    MAKES("RDMA queue pair", VERB(OPEN_QP, SIZE(open_qp), SIZE(create_qp_resp)));
    MAKES("RDMA shared receive queue", VERB(CREATE_SRQ, SIZE(create_srq), SIZE(create_srq_resp)));
    MAKES("RDMA shared receive queue", VERB(CREATE_XSRQ, SIZE(create_xsrq), SIZE(create_srq_resp)));
    MAKES("RDMA work queue", EXTENDED_VERB(CREATE_WQ, SIZE(ex_create_wq), SIZE(ex_create_wq_resp)));
    MAKES("RDMA indirection table",
          EXTENDED_VERB(CREATE_RWQ_IND_TBL, 16, SIZE(ex_create_rwq_ind_table_resp)));
    MAKES("RDMA flow rule", EXTENDED_VERB(CREATE_FLOW, SIZE(create_flow), SIZE(create_flow_resp)));
}

static void releases_without_response(void)
{
    UNMAKES("RDMA protection domain", VERB, DEALLOC_PD, pd_handle, dealloc_pd, 0);
    UNMAKES("RDMA XRC domain", VERB, CLOSE_XRCD, xrcd_handle, close_xrcd, 0);
    UNMAKES("RDMA address handle", VERB, DESTROY_AH, ah_handle, destroy_ah, 0);
    UNMAKES("RDMA memory region", VERB, DEREG_MR, mr_handle, dereg_mr, 0);
    UNMAKES("RDMA memory window", VERB, DEALLOC_MW, mw_handle, dealloc_mw, 0);
    UNMAKES("RDMA flow rule", EXTENDED_VERB, DESTROY_FLOW, flow_handle, destroy_flow, 0);
    UNMAKES("RDMA indirection table", EXTENDED_VERB, DESTROY_RWQ_IND_TBL, ind_tbl_handle,
            ex_destroy_rwq_ind_table, 0);
}

static void releases_with_response(void)
{
    UNMAKES("RDMA completion queue", VERB, DESTROY_CQ, cq_handle, destroy_cq, 8);
    UNMAKES("RDMA queue pair", VERB, DESTROY_QP, qp_handle, destroy_qp, 4);
    UNMAKES("RDMA shared receive queue", VERB, DESTROY_SRQ, srq_handle, destroy_srq, 4);
    UNMAKES("RDMA work queue", EXTENDED_VERB, DESTROY_WQ, wq_handle, ex_destroy_wq, 16);
}

static long refuse(void *argument)
{
    return -EINVAL;
}

static void queries(void)
{
    VERB(QUERY_DEVICE, SIZE(query_device), SIZE(query_device_resp));
    SEND();
    EXTENDED_VERB(QUERY_DEVICE, SIZE(ex_query_device), SIZE(ex_query_device_resp));
    SEND();
    struct ib_uverbs_query_qp *pair = VERB(QUERY_QP, SIZE(query_qp), SIZE(query_qp_resp));
    SEND();
    READS_FIELD(pair, attr_mask);
    struct ib_uverbs_query_srq *queue = VERB(QUERY_SRQ, SIZE(query_srq), SIZE(query_srq_resp));
    SEND();
    READS_FIELD(queue, srq_handle);

    /* Both are longer than the kernel's: the request's tail must be zero, the response's is. */
    struct ib_uverbs_query_port *port =
        VERB(QUERY_PORT, SIZE(query_port) + 8, SIZE(query_port_resp) + 8);
    SEND();
    READS_FIELD(port, port_num);
    IGNORES(port->reserved);
    READS(port->driver_data[0], "");
    NEEDS(answer_words[5], ".response");
    LEAVES(answer_words[6]);
    if (is_tunnelled)
        IGNORES(port->response);
    else
        READS_FIELD(port, response);
    SEND_TO(refuse);
    LEAVES(answer_words);
}

static void regions(void)
{
    static char buffer[64];
    struct ib_uverbs_reg_mr *request = VERB(REG_MR, SIZE(reg_mr), SIZE(reg_mr_resp));
    request->start = POINTER(buffer);
    request->length = 48;
    request->access_flags = IB_UVERBS_ACCESS_REMOTE_READ;
    SEND();
    READS_FIELD(request, access_flags);
    CREATES("RDMA memory region", NEW_HANDLE, 48);
    LEAVES(buffer);
    request->access_flags = IB_UVERBS_ACCESS_LOCAL_WRITE;
    WRITES(BYTES(buffer, 48));
    LEAVES(buffer[48]);
    IGNORES(buffer);
    SPARES(buffer);
    SEND_TO(refuse);
    LEAVES(buffer);

    struct ib_uverbs_rereg_mr *change = VERB(REREG_MR, SIZE(rereg_mr), SIZE(rereg_mr_resp));
    change->mr_handle = 5;
    change->start = POINTER(buffer);
    change->length = sizeof buffer;
    change->flags = 1;
    SEND();
    READS_FIELD(change, hca_va);
    IGNORES(change->access_flags);
    WRITES(buffer);
    CREATES("RDMA memory region", 5, sizeof buffer);
    change->flags = 2;
    READS_FIELD(change, pd_handle);
    IGNORES(change->start);
    LEAVES(buffer);
}

static void flows(void)
{
    struct {
        struct ib_uverbs_flow_spec_tcp_udp ports;
        struct ib_uverbs_flow_spec_action_tag tag;
    } *specs;
    struct ib_uverbs_create_flow *request =
        EXTENDED_VERB(CREATE_FLOW, SIZE(create_flow) + sizeof *specs, SIZE(create_flow_resp));
    request->flow_attr.num_of_specs = 2;
    request->flow_attr.size = sizeof *specs;
    specs = (void *)(request + 1);
    specs->ports.hdr = (struct ib_uverbs_flow_spec_hdr){.type = 0x41, .size = sizeof specs->ports};
    specs->ports.mask.dst_port = 0xffff;
    specs->tag.hdr = (struct ib_uverbs_flow_spec_hdr){.type = 0x1000, .size = sizeof specs->tag};
    SEND();
    READS_FIELD(request, flow_attr.priority);
    READS(specs->ports.mask.src_port, ".flow_specs[0].IB_FLOW_SPEC_UDP.mask");
    READS(specs->ports.val.dst_port, ".flow_specs[0].IB_FLOW_SPEC_UDP.val[0]");
    IGNORES(specs->ports.val.src_port);
    READS(specs->tag.tag_id, ".flow_specs[1].IB_FLOW_SPEC_ACTION_TAG.tag_id");
    IGNORES(specs->tag.reserved1);

    struct ib_uverbs_flow_spec_ipv6 *hosts = (void *)(request + 1);
    EXTENDED_VERB(CREATE_FLOW, SIZE(create_flow) + sizeof *hosts, SIZE(create_flow_resp));
    request->flow_attr.num_of_specs = 1;
    request->flow_attr.size = sizeof *hosts;
    hosts->hdr = (struct ib_uverbs_flow_spec_hdr){.type = 0x31, .size = sizeof *hosts};
    SEND();
    READS(hosts->val.flow_label, ".flow_specs[0].IB_FLOW_SPEC_IPV6.val.flow_label");
    IGNORES(hosts->val.hop_limit);

    struct ib_uverbs_flow_spec_tunnel *tunnel = (void *)hosts;
    request->flow_attr.size = sizeof *tunnel;
    tunnel->hdr = (struct ib_uverbs_flow_spec_hdr){.type = 0x50, .size = sizeof *tunnel};
    READS(tunnel->val.tunnel_id, ".flow_specs[0].IB_FLOW_SPEC_VXLAN_TUNNEL.val.tunnel_id");
}

static void commands_without_a_handler(void)
{
    uint64_t *request = VERB(PEEK_CQ, 16);
    SEND_TO(refuse);
    IGNORES(request[1]);

    begin_verb(45, "", (struct verb_sizes){16});
    expect_warning("command 0x2d");
    SEND();
}

static long one_event(void *argument)
{
    REPLY(*(uint64_t *)argument, 1);
    return sizeof(struct ib_uverbs_comp_event_desc);
}

static void events(void)
{
    int channel = simulate_device(&(struct device){.path = "anon_inode:[infinibandevent]"});
    uint64_t buffer[4];
    SYSCALL(SYS_read, channel, buffer, sizeof buffer, one_event);
    LEAVES(buffer[1]);
    NEEDS(buffer[1], "read(buf)");
    SPARES(buffer[2]);
}

void run_scenarios(void)
{
    use_adapter("rxe");
    by_both_carriers(creations);
    by_both_carriers(releases_without_response);
    by_both_carriers(releases_with_response);
    by_both_carriers(queries);
    by_both_carriers(regions);
    by_both_carriers(flows);
    by_both_carriers(commands_without_a_handler);
    events();
}
