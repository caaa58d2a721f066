# Options of IPv4, IPv6 and TCP that are not one int: net/ipv4/{ip_sockglue,tcp}.c and
# net/ipv6/ipv6_sockglue.c.
include <sys/socket.h>
include <linux/in.h>
include <linux/in6.h>
include <linux/ipv6.h>
include <linux/tcp.h>
import "control.spec"

# The port and the scope play no part in choosing a group or a peer.
shape host_address = struct sockaddr {
    in sa_family
    switch sa_family {
        case AF_INET { self: struct sockaddr_in { in sin_addr; ignore * } }
        case AF_INET6 { self: struct sockaddr_in6 { sin6_addr: in byte[16]; ignore * } }
    }
}
shape stored_host_address = struct __kernel_sockaddr_storage { self: host_address }

# Any other option takes an int, or a byte if that is all there is.
shape multicast_option(name, length) = byte {
    switch name {
        case MCAST_JOIN_GROUP, MCAST_LEAVE_GROUP {
            self: in struct group_req { gr_group: host_address }
        }
        case MCAST_JOIN_SOURCE_GROUP, MCAST_LEAVE_SOURCE_GROUP, MCAST_BLOCK_SOURCE,
             MCAST_UNBLOCK_SOURCE {
            self: in struct group_source_req { gsr_group: host_address; gsr_source: host_address }
        }
        case MCAST_MSFILTER {
            self: in struct group_filter {
                gf_group: host_address
                gf_slist_flex: stored_host_address[gf_numsrc]
            }
        }
        default { self: in byte[length >= sizeof(int) ? sizeof(int) : 1] }
    }
}

shape membership(length) = struct ip_mreqn {
    if length < sizeof(self) { self: in struct ip_mreq } else { in imr_multiaddr, imr_ifindex }
    if length >= sizeof(self) && !imr_ifindex { in imr_address }
}

shape multicast_interface(length) = struct ip_mreqn {
    if length < sizeof(struct ip_mreq) { self: in struct in_addr } else { in imr_address }
    if length >= sizeof(self) { in imr_ifindex }
}

shape ip_option(name, length) = byte {
    switch name {
        case IP_OPTIONS { self: in byte[] }
        case IP_MULTICAST_IF { self: multicast_interface(length) }
        case IP_ADD_MEMBERSHIP, IP_DROP_MEMBERSHIP { self: membership(length) }
        case IP_BLOCK_SOURCE, IP_UNBLOCK_SOURCE, IP_ADD_SOURCE_MEMBERSHIP,
             IP_DROP_SOURCE_MEMBERSHIP { self: in struct ip_mreq_source }
        case IP_MSFILTER { self: in struct ip_msfilter { imsf_slist_flex: in u32[imsf_numsrc] } }
        # A policy's format belongs to the key manager.
        case IP_IPSEC_POLICY, IP_XFRM_POLICY { }
        default { self: multicast_option(name, length) }
    }
}

# Which of the other fields count depends on the labels that exist.
shape flow_label_request = struct in6_flowlabel_req {
    in flr_action
    if flr_action == IPV6_FL_A_RENEW {
        in flr_label, flr_linger, flr_expires
    } else {
        in flr_flags
        if !(flr_flags & IPV6_FL_F_REFLECT) { in flr_label }
    }
    ignore *
}

shape ipv6_option(name, length) = byte {
    switch name {
        case IPV6_HOPOPTS, IPV6_RTHDRDSTOPTS, IPV6_RTHDR, IPV6_DSTOPTS {
            self: in struct ipv6_opt_hdr { tail: in byte[(hdrlen + 1) * 8 - sizeof(self)] }
        }
        case IPV6_PKTINFO { self: in struct in6_pktinfo }
        case IPV6_2292PKTOPTIONS { self: sent_control }
        case IPV6_ADD_MEMBERSHIP, IPV6_DROP_MEMBERSHIP, IPV6_JOIN_ANYCAST, IPV6_LEAVE_ANYCAST {
            self: in struct ipv6_mreq
        }
        case IPV6_FLOWLABEL_MGR { self: flow_label_request }
        case IPV6_IPSEC_POLICY, IPV6_XFRM_POLICY { }
        default { self: multicast_option(name, length) }
    }
}

shape md5_key(is_extended) = struct tcp_md5sig {
    tcpm_addr: host_address
    in tcpm_keylen
    tcpm_key: in byte[tcpm_keylen]
    if is_extended {
        in tcpm_flags
        if tcpm_flags & TCP_MD5SIG_FLAG_PREFIX { in tcpm_prefixlen }
        if tcpm_flags & TCP_MD5SIG_FLAG_IFINDEX { in tcpm_ifindex }
    }
}

# The kernel skips all but the segment size, window scale, SACK and timestamp options.
shape repair_options = struct tcp_repair_opt[] {
    in opt_code
    switch opt_code { case 2, 3, 4, 8 { in opt_val } }
}

shape tcp_option(name) = byte {
    switch name {
        case TCP_CONGESTION, TCP_ULP { self: in string }
        case TCP_FASTOPEN_KEY { self: in byte[] }
        case TCP_MD5SIG, TCP_MD5SIG_EXT { self: md5_key(name == TCP_MD5SIG_EXT) }
        case TCP_AO_ADD_KEY {
            self: struct tcp_ao_add {
                addr: host_address
                alg_name: in string
                in ifindex, reserved2, prefix, sndid, rcvid, maclen, keyflags, keylen
                key: in byte[keylen]
                ignore *
            }
        }
        case TCP_AO_DEL_KEY {
            self: struct tcp_ao_del {
                addr: host_address
                in ifindex, reserved2, prefix, sndid, rcvid, keyflags
                ignore *
            }
        }
        case TCP_AO_REPAIR { self: in struct tcp_ao_repair }
        case TCP_REPAIR_OPTIONS { self: repair_options }
        case TCP_REPAIR_WINDOW { self: in struct tcp_repair_window }
        default { self: in int }
    }
}

shape zerocopy_receive = out struct tcp_zerocopy_receive {
    in address, length, flags, reserved, msg_flags
    if copybuf_len > 0 { copybuf_address -> out byte[copybuf_len] filled copybuf_len }
    inout copybuf_len
}

shape source_filter_query = struct group_filter {
    in gf_interface, gf_numsrc
    gf_group: host_address
    ignore *
}
