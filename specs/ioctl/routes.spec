# Routes and neighbours: net/ipv4/fib_frontend.c, net/ipv6/route.c and net/ipv4/arp.c.
include <sys/socket.h>
include <linux/if_arp.h>
include <linux/in.h>
include <linux/ipv6_route.h>
include <linux/route.h>
include <linux/sockios.h>
import "interface.spec"

ioctl SIOCADDRT, SIOCDELRT on ipv4_socket -> struct rtentry {
    in rt_flags, rt_metric
    rt_dst: ipv4_address
    if !(rt_flags & RTF_HOST) { rt_genmask: ipv4_address }
    if !(rt_flags & RTF_REJECT) {
        rt_dev -> interface_name
        rt_gateway: struct sockaddr_in {
            in sin_family
            if sin_family == AF_INET { in sin_addr }
            ignore *
        }
        if call.request == SIOCADDRT {
            if rt_flags & RTF_MTU { in rt_mtu }
            if rt_flags & RTF_WINDOW { in rt_window }
            if rt_flags & RTF_IRTT { in rt_irtt }
        }
    }
    ignore *
}

ioctl SIOCADDRT, SIOCDELRT on ipv6_socket -> struct in6_rtmsg {
    in rtmsg_flags, rtmsg_ifindex, rtmsg_metric, rtmsg_dst_len, rtmsg_src_len
    rtmsg_dst: in byte[rtmsg_dst_len / 8]
    rtmsg_src: in byte[rtmsg_src_len / 8]
    if rtmsg_flags & RTF_GATEWAY { rtmsg_gateway: in byte[] }
    if call.request == SIOCADDRT { in rtmsg_type }
    if rtmsg_flags & RTF_EXPIRES { in rtmsg_info }
}

ioctl SIOCGARP -> struct arpreq {
    arp_pa: ipv4_address
    arp_dev: interface_name
    inout arp_flags
    out arp_ha
    ignore arp_netmask
}
ioctl SIOCSARP, SIOCDARP -> struct arpreq {
    arp_pa: ipv4_address
    arp_dev: interface_name
    in arp_flags
    if arp_flags & ATF_NETMASK { arp_netmask: struct sockaddr_in { in sin_addr; ignore * } }
    if call.request == SIOCSARP && !(arp_flags & ATF_PUBL) && arp_flags & (ATF_COM | ATF_PERM) {
        arp_ha: hardware_address
    }
}

unimplemented ioctl SIOCRTMSG, SIOCDRARP, SIOCGRARP, SIOCSRARP
