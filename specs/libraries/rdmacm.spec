# librdmacm's connection manager. From rdma-core's librdmacm/cma.c and addrinfo.c.
include <rdma/rdma_cma.h>
include <rdma/rdma_verbs.h>
import "../rdma/cm.spec"
import "verbs-queues.spec"
library "librdmacm.so.1"

function rdma_get_devices(num_devices -> out int)
function rdma_create_id(channel, id -> out ptr, context, ps) { ignore context }
function rdma_get_request(listen, id -> out ptr)
function rdma_get_cm_event(channel, event -> out ptr)

function rdma_bind_addr(id, addr -> address(true))
function rdma_resolve_addr(id, src_addr -> address(true), dst_addr -> address(true), timeout_ms)

function rdma_getaddrinfo(node -> in string, service -> in string, hints -> ignore struct rdma_addrinfo {
    in ai_flags, ai_family, ai_qp_type, ai_port_space, ai_src_len
    if ai_src_len { ai_src_addr -> address(true) }
    if !node && !service {
        in ai_dst_len
        if ai_dst_len { ai_dst_addr -> address(true) }
    }
}, res -> out ptr) succeeds ret == 0

const identifier(id) = view(struct rdma_cm_id, id)

function rdma_create_qp(id, pd, qp_init_attr -> new_typed_pair(identifier(id).srq))
function rdma_create_qp_ex(id, qp_init_attr -> new_extended_pair(identifier(id).srq))
function rdma_create_srq(id, pd, attr -> new_shared_queue)
function rdma_create_srq_ex(id, attr -> new_extended_shared_queue)

function rdma_create_ep(id -> out ptr, res -> ignore struct rdma_addrinfo {
    in ai_flags, ai_qp_type, ai_port_space
    ai_src_addr -> address(true)
    if !(ai_flags & RAI_PASSIVE) {
        ai_dst_addr -> address(true)
        in ai_route_len, ai_connect_len
        ai_connect -> in byte[ai_connect_len]
    }
}, pd, qp_init_attr -> new_pair(view(struct rdma_addrinfo, res).ai_qp_type, false))

# The library fills in the attributes from the kernel's answer, which has no rate limit.
function rdma_init_qp_attr(id, qp_attr -> ignore struct ibv_qp_attr {
    in qp_state
    self: out byte[offsetof(struct ibv_qp_attr, rate_limit)]
}, qp_attr_mask -> out int)

# A datagram service has no connection to tune.
shape parameters(id, is_active) = ignore struct rdma_conn_param {
    in private_data
    if private_data {
        in private_data_len
        private_data -> in byte[private_data_len]
    }
    if identifier(id).qp_type != IBV_QPT_UD {
        in responder_resources, initiator_depth, flow_control, rnr_retry_count
        if is_active { in retry_count }
        if !identifier(id).qp { in srq, qp_num }
    } else if !is_active && !identifier(id).qp {
        in qp_num
    }
}

function rdma_connect(id, conn_param -> parameters(id, true))
function rdma_accept(id, conn_param -> parameters(id, false))
function rdma_reject, rdma_reject_ece(id, private_data -> in byte[private_data_len], private_data_len)

function rdma_join_multicast(id, addr -> address(false), context) { ignore context }
function rdma_join_multicast_ex(id, mc_join_attr -> struct rdma_cm_join_mc_attr_ex {
    in comp_mask
    if comp_mask & RDMA_CM_JOIN_MC_ATTR_JOIN_FLAGS { in join_flags }
    if comp_mask & RDMA_CM_JOIN_MC_ATTR_ADDRESS { addr -> address(false) }
}, context) { ignore context }
function rdma_leave_multicast(id, addr -> address(false))

# The kernel's spec knows which of several paths is read.
function rdma_set_option(id, level, optname, optval, optlen) {
    if level == RDMA_OPTION_ID { optval -> in byte[optlen] } else { in optval }
}
function rdma_set_local_ece(id, ece -> in struct ibv_ece)
function rdma_get_remote_ece(id, ece -> out struct ibv_ece)
