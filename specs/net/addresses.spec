# Socket addresses that the kernel reads. Use them with `within` the address's length.
include <sys/socket.h>
include <linux/can.h>
include <linux/if_alg.h>
include <linux/if_packet.h>
include <linux/if_xdp.h>
include <linux/in.h>
include <linux/in6.h>
include <linux/netlink.h>
include <linux/qrtr.h>
include <linux/tipc.h>
include <linux/un.h>
include <linux/vm_sockets.h>

# Link-local unicast, and multicast within an interface or a link.
const needs_scope(first, second) = (first == 0xfe && (second & 0xc0) == 0x80) ||
                                   (first == 0xff && ((second & 0xf) == 1 || (second & 0xf) == 2))

# The flow label counts only after IPV6_FLOWINFO_SEND, which cannot be seen from here.
shape inet6_address = struct sockaddr_in6 {
    in sin6_port
    sin6_addr: in byte[16]
    if needs_scope(sin6_addr.s6_addr[0], sin6_addr.s6_addr[1]) { in sin6_scope_id }
    ignore sin6_family, sin6_flowinfo
}

# An abstract name starts with a NUL, and all of its bytes count.
shape unix_address = struct sockaddr_un {
    if sun_path[0] { sun_path: in string } else { in sun_path }
    ignore sun_family
}

shape tipc_address = struct sockaddr_tipc {
    in addrtype
    switch addrtype {
        case TIPC_SERVICE_RANGE { in addr.nameseq }
        case TIPC_SERVICE_ADDR { in addr.name.name }
        case TIPC_SOCKET_ADDR { in addr.id }
    }
    ignore *
}

shape xdp_address = struct sockaddr_xdp {
    in sxdp_flags, sxdp_ifindex, sxdp_queue_id
    if sxdp_flags & XDP_SHARED_UMEM { in sxdp_shared_umem_fd }
    ignore sxdp_family
}

shape algorithm_address = struct sockaddr_alg_new {
    salg_type: in string
    in salg_feat, salg_mask
    salg_name: in string
    ignore salg_family
}

# Of other families, such as those with no kernel header, only the family is checked.
shape socket_address = struct sockaddr {
    in sa_family
    switch sa_family {
        case AF_UNIX { self: unix_address }
        case AF_INET { self: struct sockaddr_in { in sin_port, sin_addr; ignore * } }
        case AF_INET6 { self: inet6_address }
        case AF_NETLINK { self: struct sockaddr_nl { in nl_pid, nl_groups; ignore * } }
        case AF_PACKET { self: struct sockaddr_ll { in sll_protocol, sll_ifindex; ignore * } }
        case AF_CAN { self: struct sockaddr_can { in can_ifindex; ignore * } }
        case AF_VSOCK { self: struct sockaddr_vm { in svm_port, svm_cid, svm_flags; ignore * } }
        case AF_QIPCRTR { self: struct sockaddr_qrtr { in sq_node, sq_port; ignore * } }
        case AF_TIPC { self: tipc_address }
        case AF_XDP { self: xdp_address }
        case AF_ALG { self: algorithm_address }
    }
}

fd cooked_packet_socket = domain == AF_PACKET && type == SOCK_DGRAM

# Where a message goes. A cooked packet socket builds the link-layer header from this.
shape destination(socket) = struct sockaddr {
    self: socket_address
    if sa_family == AF_PACKET && socket is cooked_packet_socket {
        self: struct sockaddr_ll { sll_addr: in byte[sll_halen]; ignore * }
    }
}
