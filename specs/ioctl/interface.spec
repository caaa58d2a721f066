# Network interfaces: net/core/dev_ioctl.c, net/ipv4/devinet.c and net/ipv6/addrconf.c.
#
# A reply copies the whole struct ifreq back, so what the kernel did not set is as it was.
include <sys/socket.h>
include <linux/if_arp.h>
include <linux/in.h>
include <linux/ipv6.h>
include <linux/mii.h>
include <linux/net_tstamp.h>
include <linux/sockios.h>

# A packet socket hands its address and route requests to IPv4.
fd ipv4_socket = domain == AF_INET || domain == AF_PACKET
fd ipv6_socket = domain == AF_INET6

# The kernel ends a name at its last byte, whatever that holds.
shape interface_name = in string[IFNAMSIZ - 1]
shape ended_name = u8 { &value + IFNAMSIZ - 1 -> out u8; ignore value }
shape returned_name = u8 { self: interface_name; self: ended_name }

shape ipv4_address = struct sockaddr_in { in sin_family, sin_addr; ignore * }

# The length of any other kind of address is the device's to know.
shape hardware_address = struct sockaddr {
    in sa_family
    if sa_family == ARPHRD_ETHER { sa_data: in byte[ETH_ALEN] }
}

ioctl SIOCGIFCONF -> struct ifconf {
    if ifc_buf { in ifc_len }
    out ifc_len
    ifc_buf -> out byte[old ifc_len] filled ifc_len
}

ioctl SIOCGIFNAME -> struct ifreq { in ifr_ifindex; ifr_name: out string; ifr_name: ended_name }
ioctl SIOCSIFNAME -> struct ifreq { ifr_name: returned_name; ifr_newname: interface_name }
ioctl SIOCGIFINDEX -> struct ifreq { ifr_name: returned_name; out ifr_ifindex }
ioctl SIOCGIFFLAGS -> struct ifreq { ifr_name: returned_name; out ifr_flags }
ioctl SIOCSIFFLAGS -> struct ifreq { ifr_name: interface_name; in ifr_flags }
ioctl SIOCGIFMTU -> struct ifreq { ifr_name: returned_name; out ifr_mtu }
ioctl SIOCSIFMTU -> struct ifreq { ifr_name: interface_name; in ifr_mtu }
ioctl SIOCGIFTXQLEN -> struct ifreq { ifr_name: returned_name; out ifr_qlen }
ioctl SIOCSIFTXQLEN -> struct ifreq { ifr_name: interface_name; in ifr_qlen }
ioctl SIOCGIFMETRIC -> struct ifreq { ifr_name: returned_name; out ifr_metric }
ioctl SIOCGIFMAP -> struct ifreq { ifr_name: returned_name; out ifr_map }
ioctl SIOCSIFMAP -> struct ifreq { ifr_name: interface_name; in ifr_map }

# A tap device's own descriptor takes these two as well, and needs no name.
fd tun = major == 10 && minor == 200
const has_six_bytes(family) = family == ARPHRD_ETHER || family == ARPHRD_LOOPBACK
ioctl SIOCGIFHWADDR -> struct ifreq {
    if !(call.fd is tun) { ifr_name: returned_name }
    # Only the device's own length of address is written, and only some families tell it.
    ifr_hwaddr: out struct sockaddr filled (has_six_bytes(ifr_hwaddr.sa_family)
                                            ? sizeof(ifr_hwaddr.sa_family) + ETH_ALEN
                                            : sizeof(ifr_hwaddr))
}
ioctl SIOCSIFHWADDR -> struct ifreq {
    if !(call.fd is tun) { ifr_name: interface_name }
    ifr_hwaddr: hardware_address
}
ioctl SIOCSIFHWBROADCAST -> struct ifreq { ifr_name: interface_name; ifr_hwaddr: hardware_address }
ioctl SIOCADDMULTI, SIOCDELMULTI -> struct ifreq {
    ifr_name: interface_name
    ifr_hwaddr { in sa_family; sa_data: in byte[ETH_ALEN] }
}

# An address given here picks among aliases. Callers seldom give one, and get the first.
ioctl SIOCGIFADDR, SIOCGIFDSTADDR, SIOCGIFBRDADDR, SIOCGIFNETMASK -> struct ifreq {
    ifr_name: returned_name
    out ifr_addr
}
ioctl SIOCSIFADDR, SIOCSIFDSTADDR, SIOCSIFBRDADDR, SIOCSIFNETMASK on ipv4_socket -> struct ifreq {
    ifr_name: interface_name
    ifr_addr: ipv4_address
}
ioctl SIOCSIFADDR, SIOCDIFADDR on ipv6_socket -> struct in6_ifreq {
    ifr6_addr: in byte[]
    in ifr6_prefixlen, ifr6_ifindex
}
ioctl SIOCSIFDSTADDR on ipv6_socket -> struct in6_ifreq {
    ifr6_addr: in byte[]
    in ifr6_ifindex
    ignore ifr6_prefixlen
}

ioctl SIOCGMIIPHY -> struct ifreq {
    ifr_name: returned_name
    ifr_ifru: struct mii_ioctl_data { out phy_id, val_out; ignore * }
}
ioctl SIOCGMIIREG -> struct ifreq {
    ifr_name: returned_name
    ifr_ifru: struct mii_ioctl_data { in phy_id, reg_num; out val_out; ignore val_in }
}
ioctl SIOCSMIIREG -> struct ifreq {
    ifr_name: interface_name
    ifr_ifru: in struct mii_ioctl_data { ignore val_out }
}

ioctl SIOCGHWTSTAMP -> struct ifreq {
    ifr_name: returned_name
    ifr_data -> out struct hwtstamp_config
}
ioctl SIOCSHWTSTAMP -> struct ifreq {
    ifr_name: interface_name
    ifr_data -> inout struct hwtstamp_config
}

# What the settings point to depends on the driver and on the type.
ioctl SIOCWANDEV -> struct ifreq { ifr_name: returned_name; ifr_settings { inout type; ignore * } }

unimplemented ioctl SIOCSIFLINK, SIOCSIFMETRIC, SIOCGIFMEM, SIOCSIFMEM, SIOCGIFENCAP, SIOCSIFENCAP,
                    SIOCGIFSLAVE, SIOCSIFSLAVE, SIOCGIFPFLAGS, SIOCSIFPFLAGS, SIOCGIFCOUNT,
                    SIOCDIFADDR, SIOCADDDLCI, SIOCDELDLCI
