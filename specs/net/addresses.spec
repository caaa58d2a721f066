# Socket addresses that the kernel reads. Use them with `within` the address's length.
include <sys/socket.h>
include <linux/can.h>
include <linux/if_alg.h>
include <linux/if_ether.h>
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

shape inet_address(has_port) = struct sockaddr_in {
    if has_port { in sin_port }
    in sin_addr
    ignore *
}

# The flow label counts only after IPV6_FLOWINFO_SEND, which cannot be seen from here.
shape inet6_host = struct sockaddr_in6 {
    sin6_addr: in byte[16]
    if needs_scope(sin6_addr.s6_addr[0], sin6_addr.s6_addr[1]) { in sin6_scope_id }
    ignore sin6_family, sin6_flowinfo, sin6_port
}
shape inet6_address = struct sockaddr_in6 { in sin6_port; self: inet6_host }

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
        case AF_INET { self: inet_address(true) }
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

fd ipv4_socket = domain == AF_INET
fd packet_socket = domain == AF_PACKET
fd cooked_packet_socket = packet_socket && type == SOCK_DGRAM
fd named_packet_socket = packet_socket && type == SOCK_PACKET
fd raw_socket = (domain == AF_INET || domain == AF_INET6) && type == SOCK_RAW
fd ping_socket = (domain == AF_INET || domain == AF_INET6) && type == SOCK_DGRAM &&
                 (protocol == IPPROTO_ICMP || protocol == IPPROTO_ICMPV6)
fd l2tp_socket = (domain == AF_INET || domain == AF_INET6) && protocol == IPPROTO_L2TP
fd portless_socket = raw_socket || ping_socket || l2tp_socket
fd ipv4_datagram_socket = ipv4_socket && (type == SOCK_DGRAM || type == SOCK_RAW)

shape host_and_port(family, has_port) = struct sockaddr {
    in sa_family
    if family == AF_INET {
        self: inet_address(has_port)
    } else if has_port {
        self: inet6_address
    } else {
        self: inet6_host
    }
}
const is_inet(family) = family == AF_INET || family == AF_INET6

# What bind() reads. A ping socket's port is its identifier, and IPv4 takes AF_UNSPEC for AF_INET.
shape local_address(socket) = struct sockaddr {
    if is_inet(sa_family) || (sa_family == AF_UNSPEC && socket is ipv4_socket) {
        self: host_and_port(sa_family ? sa_family : AF_INET,
                            !(socket is portless_socket) || socket is ping_socket)
    } else if sa_family == AF_PACKET && socket is named_packet_socket {
        sa_data: in string
    } else {
        self: socket_address
    }
}

# What connect() reads.
shape peer_address(socket) = struct sockaddr {
    if is_inet(sa_family) {
        self: host_and_port(sa_family, !(socket is portless_socket))
    } else {
        self: socket_address
    }
}

# A cooked socket builds the link-layer header, with an address of the interface's own length.
shape link_destination(socket) = struct sockaddr_ll {
    in sll_protocol, sll_ifindex, sll_halen
    if socket is cooked_packet_socket {
        sll_addr: in byte[is_ethernet(sll_ifindex) ? ETH_ALEN : sll_halen]
    }
    ignore *
}

# Where a message goes. A packet socket never looks at the family. A raw IPv6 socket reads the port
# as a protocol.
shape destination(socket) = struct sockaddr {
    if socket is named_packet_socket {
        self: struct sockaddr_pkt { spkt_device: in string; in spkt_protocol; ignore spkt_family }
    } else if socket is packet_socket {
        self: link_destination(socket)
    } else if is_inet(sa_family) || (sa_family == AF_UNSPEC && socket is ipv4_datagram_socket) {
        let names_protocol = sa_family == AF_INET6 && socket is raw_socket
        self: host_and_port(sa_family ? sa_family : AF_INET,
                            !(socket is portless_socket) || names_protocol)
    } else {
        self: socket_address
    }
}
