# Socket options: net/core/sock.c, net/packet/af_packet.c and net/tls/tls_main.c.
include <sys/socket.h>
include <linux/filter.h>
include <linux/if_packet.h>
include <linux/in.h>
include <linux/in6.h>
include <linux/net_tstamp.h>
include <linux/tcp.h>
include <linux/time_types.h>
include <linux/can.h>
include <linux/can/raw.h>
include <linux/if_alg.h>
include <linux/icmpv6.h>
import "ip-options.spec"
import "../common/time-types.spec"

shape filter_program = in struct sock_fprog { filter -> in struct sock_filter[len] }

shape socket_option(name, length) = byte {
    switch name {
        case SO_BINDTODEVICE { self: in string[15] }
        case SO_LINGER { self: struct linger { in l_onoff; if l_onoff { in l_linger } } }
        case SO_RCVTIMEO_OLD, SO_SNDTIMEO_OLD { self: in timeval }
        case SO_RCVTIMEO_NEW, SO_SNDTIMEO_NEW { self: in struct __kernel_sock_timeval }
        case SO_ATTACH_FILTER, SO_ATTACH_REUSEPORT_CBPF { self: filter_program }
        case SO_DETACH_FILTER, SO_DETACH_REUSEPORT_BPF { }
        case SO_MAX_PACING_RATE {
            self: in byte[length >= sizeof(long) ? sizeof(long) : sizeof(int)]
        }
        case SO_DEVMEM_DONTNEED { self: in u32[] }
        case SO_TXTIME { self: in struct sock_txtime }
        case SO_TIMESTAMPING_OLD, SO_TIMESTAMPING_NEW {
            self: struct so_timestamping {
                in flags
                if length == sizeof(self) && flags & SOF_TIMESTAMPING_BIND_PHC { in bind_phc }
            }
        }
        default { self: in int }
    }
}

shape packet_option(name) = byte {
    switch name {
        case PACKET_ADD_MEMBERSHIP, PACKET_DROP_MEMBERSHIP {
            self: in struct packet_mreq { mr_address: in byte[mr_alen] }
        }
        # Whether the longer request applies depends on an earlier PACKET_VERSION.
        case PACKET_RX_RING, PACKET_TX_RING { self: in struct tpacket_req }
        case PACKET_FANOUT { self: in struct fanout_args }
        case PACKET_FANOUT_DATA { }
        default { self: in int }
    }
}

# An option of another level is checked if it is no longer than an int, which has no holes.
syscall setsockopt(fd sockfd, int level, int optname, ptr optval, int optlen) {
    switch level {
        case SOL_SOCKET { optval -> socket_option(optname, optlen) within optlen }
        case IPPROTO_IP { optval -> ip_option(optname, optlen) within optlen }
        case IPPROTO_IPV6 { optval -> ipv6_option(optname, optlen) within optlen }
        case IPPROTO_TCP { optval -> tcp_option(optname) within optlen }
        case SOL_PACKET { optval -> packet_option(optname) within optlen }
        case IPPROTO_ICMPV6 { optval -> in struct icmp6_filter within optlen }
        case SOL_CAN_RAW, SOL_TLS { optval -> in byte[optlen] }
        case SOL_ALG { if optname == ALG_SET_KEY { optval -> in byte[optlen] } }
        default { if optlen <= sizeof(int) { optval -> in byte[optlen] } }
    }
}

syscall getsockopt(fd sockfd, int level, int optname, ptr optval, optlen -> inout int) {
    if level == SOL_SOCKET && optname == SO_GET_FILTER {
        optval -> out struct sock_filter[*optlen] filled *optlen
    } else if level == IPPROTO_TCP && optname == TCP_ZEROCOPY_RECEIVE {
        optval -> zerocopy_receive within *optlen
    } else {
        if (level == IPPROTO_IP || level == IPPROTO_IPV6) && optname == MCAST_MSFILTER {
            optval -> source_filter_query within *optlen
        } else if level == IPPROTO_IP && optname == IP_MSFILTER {
            optval -> in struct ip_msfilter within *optlen { ignore imsf_fmode, imsf_slist_flex }
        } else if level == IPPROTO_IPV6 && optname == IPV6_FLOWLABEL_MGR {
            optval -> struct in6_flowlabel_req within *optlen { in flr_action, flr_flags; ignore * }
        } else if level == SOL_PACKET && optname == PACKET_HDRLEN {
            optval -> in int within *optlen
        }
        optval -> out byte[*optlen] filled *optlen
        if level == SOL_SOCKET && optname == SO_PEERPIDFD { creates fd view(int, optval) }
    }
}
