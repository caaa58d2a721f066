# The connection manager's commands: drivers/infiniband/core/ucma.c.
# A `uid` is opaque to the kernel.
include <sys/socket.h>
include <linux/in.h>
include <rdma/rdma_user_cm.h>
import "../common/devices.spec"
import "../net/addresses.spec"

resource cm_id "RDMA connection identifier"
resource multicast_membership "RDMA multicast membership"

# From the kernel's private include/rdma/rdma_cm.h and ib.h.
const RDMA_CM_EVENT_CONNECT_REQUEST = 4
struct sockaddr_ib {
    u16 sib_family; u16 sib_pkey; u32 sib_flowinfo; u64 sib_addr[2]
    u64 sib_sid; u64 sib_sid_mask; u64 sib_scope_id
}

# A multicast group has no port.
shape address(has_port) = ignore struct sockaddr_in {
    in sin_family
    switch sin_family {
        case AF_INET {
            in sin_addr
            if has_port { in sin_port }
        }
        case AF_INET6 {
            &self -> ignore struct sockaddr_in6 {
                sin6_addr: in byte[16]
                if has_port { in sin6_port }
                if needs_scope(view(u8, &sin6_addr), view(u8, &sin6_addr + 1)) { in sin6_scope_id }
            }
        }
        case AF_IB {
            &self -> ignore struct sockaddr_ib {
                in sib_addr
                if has_port { in sib_pkey, sib_sid, sib_sid_mask }
            }
        }
    }
}

# Only an AF_IB connection uses the qkey, and only the active side chooses the retry count.
shape connection(is_active) = in struct rdma_ucm_conn_param {
    private_data: in byte[private_data_len]
    if is_active { in retry_count }
    ignore qkey
}

shape paths = struct rdma_ucm_query_path_resp {
    out num_paths, reserved
    path_data: out struct ib_path_rec_data[] filled num_paths * sizeof(struct ib_path_rec_data)
}

# The kernel uses the first path that is primary and goes both ways.
const USABLE_PATH = IB_PATH_GMP | IB_PATH_PRIMARY | IB_PATH_BIDIRECTIONAL
shape set_option = in struct rdma_ucm_set_option {
    if level == RDMA_OPTION_IB {
        optval -> struct ib_path_rec_data[] within optlen until flags == USABLE_PATH {
            in flags
            ignore reserved
            if flags == USABLE_PATH { in path_rec }
        }
    } else {
        optval -> in byte[optlen]
    }
}

fragment cm_command(command, request, size, room) {
    dispatch command {
        case RDMA_USER_CM_CMD_CREATE_ID {
            request -> in struct rdma_ucm_create_id {
                ignore uid, reserved
                if ps == RDMA_PS_IB { in qp_type }
                response -> out struct rdma_ucm_create_id_resp within room { creates cm_id id }
            }
        }
        case RDMA_USER_CM_CMD_DESTROY_ID, RDMA_USER_CM_CMD_LEAVE_MCAST {
            request -> in struct rdma_ucm_destroy_id {
                ignore reserved
                response -> out struct rdma_ucm_destroy_id_resp within room
                if command == RDMA_USER_CM_CMD_DESTROY_ID {
                    releases cm_id id
                } else {
                    releases multicast_membership id
                }
            }
        }
        case RDMA_USER_CM_CMD_MIGRATE_ID {
            request -> in struct rdma_ucm_migrate_id {
                response -> out struct rdma_ucm_migrate_resp
                releases cm_id id on fd
                creates cm_id id
            }
        }

        case RDMA_USER_CM_CMD_BIND_IP {
            request -> in struct rdma_ucm_bind_ip { ignore response; addr: address(true) }
        }
        case RDMA_USER_CM_CMD_BIND { request -> in struct rdma_ucm_bind { addr: address(true) } }
        case RDMA_USER_CM_CMD_RESOLVE_IP {
            request -> in struct rdma_ucm_resolve_ip {
                src_addr: address(true)
                dst_addr: address(true)
            }
        }
        case RDMA_USER_CM_CMD_RESOLVE_ADDR {
            request -> in struct rdma_ucm_resolve_addr {
                src_addr: address(true)
                dst_addr: address(true)
            }
        }
        case RDMA_USER_CM_CMD_RESOLVE_ROUTE { request -> in struct rdma_ucm_resolve_route }
        case RDMA_USER_CM_CMD_QUERY_ROUTE {
            request -> in struct rdma_ucm_query {
                ignore option
                response -> out struct rdma_ucm_query_route_resp within room
            }
        }
        case RDMA_USER_CM_CMD_QUERY {
            request -> in struct rdma_ucm_query {
                switch option {
                    case RDMA_USER_CM_QUERY_ADDR, RDMA_USER_CM_QUERY_GID {
                        response -> out struct rdma_ucm_query_addr_resp within room
                    }
                    case RDMA_USER_CM_QUERY_PATH { response -> paths within room }
                    case RDMA_USER_CM_QUERY_IB_SERVICE {
                        response -> out struct rdma_ucm_query_ib_service_resp within room {
                            let each = sizeof(struct ib_user_service_rec)
                            recs: out struct ib_user_service_rec[] filled num_service_recs * each
                        }
                    }
                    default {
                        if ret >= 0 { unhandled "option" option; response -> out byte[room] }
                    }
                }
            }
        }

        case RDMA_USER_CM_CMD_RESOLVE_IB_SERVICE {
            request -> struct rdma_ucm_resolve_ib_service {
                in id, ibs.flags
                if ibs.flags & RDMA_USER_CM_IB_SERVICE_FLAG_ID { in ibs.service_id }
                if ibs.flags & RDMA_USER_CM_IB_SERVICE_FLAG_NAME { ibs.service_name: in string }
                ignore reserved, ibs.reserved
            }
        }
        # The status and the argument only come back in the event.
        case RDMA_USER_CM_CMD_WRITE_CM_EVENT {
            request -> struct rdma_ucm_write_cm_event { in id, event; ignore * }
        }
        case RDMA_USER_CM_CMD_LISTEN { request -> in struct rdma_ucm_listen }
        case RDMA_USER_CM_CMD_CONNECT {
            request -> in struct rdma_ucm_connect within size {
                conn_param: connection(true)
                ignore reserved
            }
        }
        case RDMA_USER_CM_CMD_ACCEPT {
            request -> in struct rdma_ucm_accept within size {
                if conn_param.valid { conn_param: connection(false) } else { in conn_param.valid }
                ignore uid, reserved
            }
        }
        case RDMA_USER_CM_CMD_REJECT {
            request -> in struct rdma_ucm_reject {
                private_data: in byte[private_data_len]
                ignore reserved
            }
        }
        case RDMA_USER_CM_CMD_DISCONNECT { request -> in struct rdma_ucm_disconnect }
        case RDMA_USER_CM_CMD_NOTIFY { request -> in struct rdma_ucm_notify }
        case RDMA_USER_CM_CMD_INIT_QP_ATTR {
            request -> in struct rdma_ucm_init_qp_attr {
                response -> out struct ib_uverbs_qp_attr within room
            }
        }
        case RDMA_USER_CM_CMD_GET_EVENT {
            request -> struct rdma_ucm_get_event {
                response -> out struct rdma_ucm_event_resp within room {
                    if event == RDMA_CM_EVENT_CONNECT_REQUEST { creates cm_id id }
                }
            }
        }
        case RDMA_USER_CM_CMD_SET_OPTION { request -> set_option }

        case RDMA_USER_CM_CMD_JOIN_IP_MCAST {
            request -> in struct rdma_ucm_join_ip_mcast {
                ignore uid
                addr: address(false)
                response -> out struct rdma_ucm_create_id_resp within room {
                    creates multicast_membership id
                }
            }
        }
        case RDMA_USER_CM_CMD_JOIN_MCAST {
            request -> in struct rdma_ucm_join_mcast {
                ignore uid
                addr: address(false)
                response -> out struct rdma_ucm_create_id_resp within room {
                    creates multicast_membership id
                }
            }
        }

        # The kernel does not implement this.
        case RDMA_USER_CM_CMD_GET_OPTION {}
    }
}

# Most commands are read whole, whatever size the header gives.
syscall write on rdma_cm(fd fd, ptr buf, size count) {
    buf -> struct rdma_ucm_cmd_hdr within count {
        in cmd, .in
        switch cmd {
            case RDMA_USER_CM_CMD_CREATE_ID, RDMA_USER_CM_CMD_DESTROY_ID, RDMA_USER_CM_CMD_QUERY,
                 RDMA_USER_CM_CMD_QUERY_ROUTE, RDMA_USER_CM_CMD_INIT_QP_ATTR,
                 RDMA_USER_CM_CMD_GET_EVENT, RDMA_USER_CM_CMD_JOIN_IP_MCAST,
                 RDMA_USER_CM_CMD_JOIN_MCAST, RDMA_USER_CM_CMD_LEAVE_MCAST {
                in .out
            }
        }
        if count >= sizeof(self) + .in { use cm_command(cmd, &tail, .in, .out) }
    }
}
