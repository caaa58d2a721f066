# Netlink requests: net/netlink/af_netlink.c, lib/nlattr.c, net/core/rtnetlink.c,
# net/netlink/genetlink.c and net/netfilter/nfnetlink.c.
#
# The kernel steps over the bytes that align a message, a family's header or an attribute.
include <sys/socket.h>
include <linux/connector.h>
include <linux/fib_rules.h>
include <linux/genetlink.h>
include <linux/inet_diag.h>
include <linux/netfilter/nfnetlink.h>
include <linux/netlink.h>
include <linux/rtnetlink.h>
include <linux/sock_diag.h>
import "../common/iovec.spec"

# The two left out carry a program's own bytes to another program.
fd netlink = domain == AF_NETLINK && protocol != NETLINK_USERSOCK &&
             protocol != NETLINK_KOBJECT_UEVENT
fd route_netlink = netlink && protocol == NETLINK_ROUTE
fd generic_netlink = netlink && protocol == NETLINK_GENERIC
fd netfilter_netlink = netlink && protocol == NETLINK_NETFILTER
fd rdma_netlink = netlink && protocol == NETLINK_RDMA
fd diagnostic_netlink = netlink && protocol == NETLINK_SOCK_DIAG
fd connector_netlink = netlink && protocol == NETLINK_CONNECTOR

# Attributes. `end` is the address at which their list ends.
const ATTRIBUTE_HEADER = sizeof(struct nlattr)
const fits(length, start, end) = length >= ATTRIBUTE_HEADER && length <= end - start
const attribute_at(start, end) =
    end - start >= ATTRIBUTE_HEADER && fits(view(u16, start), start, end)
const padded(length) = align(length, NLA_ALIGNTO)

# Older families do not flag a nest, so a payload is one if it starts like one. If that is wrong,
# the only bytes lost are those taken for alignment: what does not parse is checked as it is.
shape innermost_attributes(end) =
    in struct nlattr[] step padded(nla_len) until !fits(nla_len, &self, end) {
    let stop = fits(nla_len, &self, end) ? &self + nla_len : end
    if !attribute_at(&tail, stop) { tail: in byte[stop - &tail] }
}
shape fourth_attributes(end) =
    in struct nlattr[] step padded(nla_len) until !fits(nla_len, &self, end) {
    let stop = fits(nla_len, &self, end) ? &self + nla_len : end
    if attribute_at(&tail, stop) {
        tail: innermost_attributes(stop) within stop - &tail
    } else {
        tail: in byte[stop - &tail]
    }
}

# The peer of a veth, vxcan or netkit link lies at this depth: a link's header, and its attributes.
shape third_attributes(end, is_link) =
    in struct nlattr[] step padded(nla_len) until !fits(nla_len, &self, end) {
    let stop = fits(nla_len, &self, end) ? &self + nla_len : end
    let is_peer = is_link && !attribute_at(&tail, stop) &&
                  attribute_at(&tail + sizeof(struct ifinfomsg), stop)
    let first = &tail + (is_peer ? sizeof(struct ifinfomsg) : 0)
    if is_peer { tail: link_header(true) }
    if attribute_at(first, stop) {
        first -> fourth_attributes(stop) within stop - first named nested
    } else {
        tail: in byte[stop - &tail]
    }
}
shape second_attributes(end, is_link) =
    in struct nlattr[] step padded(nla_len) until !fits(nla_len, &self, end) {
    let stop = fits(nla_len, &self, end) ? &self + nla_len : end
    if attribute_at(&tail, stop) {
        tail: third_attributes(stop, is_link) within stop - &tail
    } else {
        tail: in byte[stop - &tail]
    }
}

# `name` is the type of the attribute that holds a string. No attribute has type 0, so that is a
# family's own header, whose size cannot be seen from here.
shape attributes(end, name, is_link) =
    struct nlattr[] step padded(nla_len) until !fits(nla_len, &self, end) || !nla_type {
    in nla_len
    let stop = &self + nla_len
    if fits(nla_len, &self, end) {
        in nla_type
        if nla_type && nla_type == name {
            tail: in string[stop - &tail]
        } else if nla_type && attribute_at(&tail, stop) {
            tail: second_attributes(stop, is_link) within stop - &tail
        } else if nla_type {
            tail: in byte[stop - &tail]
        }
    }
}

# Routing messages come in fours: new, delete, get and set.
const subject(type) = type & ~3
const makes(type) = type % 4 == RTM_NEWLINK % 4 || type % 4 == RTM_SETLINK % 4
const gets(type) = type % 4 == RTM_GETLINK % 4
const is_link_message(type) = subject(type) == RTM_NEWLINK || subject(type) == RTM_NEWLINKPROP
const is_traffic_control(type) = subject(type) == RTM_NEWQDISC || subject(type) == RTM_NEWTCLASS ||
    subject(type) == RTM_NEWTFILTER || subject(type) == RTM_NEWCHAIN

# Each of these headers is a family and a few more bytes, in one word, in two or in three.
const has_one_word(kind) = kind == RTM_NEWACTION || kind == RTM_NEWNEIGHTBL ||
    kind == subject(RTM_GETDCB) || kind == RTM_NEWNETCONF || kind == RTM_NEWNSID
const has_two_words(kind) = kind == RTM_NEWADDR || kind == RTM_NEWMDB || kind == RTM_NEWNEXTHOP ||
    kind == RTM_NEWVLAN || kind == RTM_NEWNEXTHOPBUCKET || kind == RTM_NEWTUNNEL
const has_three_words(kind) = kind == RTM_NEWROUTE || kind == RTM_NEWNEIGH || kind == RTM_NEWRULE ||
    kind == RTM_NEWADDRLABEL || kind == RTM_NEWSTATS
const UNKNOWN_HEADER = 1 << 31
const route_header_size(type) = (
    is_link_message(type) ? sizeof(struct ifinfomsg) :
    is_traffic_control(type) ? sizeof(struct tcmsg) :
    has_one_word(subject(type)) ? sizeof(u32) :
    has_two_words(subject(type)) ? 2 * sizeof(u32) :
    has_three_words(subject(type)) ? 3 * sizeof(u32) : UNKNOWN_HEADER)
const route_name(type) = (
    is_link_message(type) ? IFLA_IFNAME :
    is_traffic_control(type) ? TCA_KIND :
    subject(type) == RTM_NEWADDR ? IFA_LABEL : 0)

shape link_header(sets_flags) = struct ifinfomsg {
    in ifi_index
    if sets_flags { in ifi_flags, ifi_change }
    ignore *
}

# The family chooses the handler. A dump needs no more, unless NETLINK_GET_STRICT_CHK was set.
shape route_header(type, flags) = struct rtgenmsg {
    in rtgen_family
    if gets(type) && flags & NLM_F_DUMP {
    } else if is_link_message(type) {
        self: link_header(subject(type) == RTM_NEWLINK && makes(type))
    } else if is_traffic_control(type) {
        self: struct tcmsg {
            in tcm_ifindex, tcm_parent
            if makes(type) { in tcm_handle }
            if subject(type) == RTM_NEWTFILTER { in tcm_info }
            ignore *
        }
    } else if subject(type) == RTM_NEWADDR {
        self: struct ifaddrmsg {
            in ifa_index
            if makes(type) { in ifa_prefixlen, ifa_flags }
            ignore *
        }
    } else if subject(type) == RTM_NEWROUTE {
        self: struct rtmsg {
            if !gets(type) { in rtm_dst_len, rtm_table, rtm_protocol, rtm_type }
            in rtm_flags
            ignore *
        }
    } else if subject(type) == RTM_NEWNEIGH {
        self: struct ndmsg { in ndm_ifindex, ndm_flags; if makes(type) { in ndm_state }; ignore * }
    } else if subject(type) == RTM_NEWRULE {
        self: in struct fib_rule_hdr { ignore res1, res2 }
    }
}

shape diagnostic_request = struct sock_diag_req {
    in sdiag_family
    if sdiag_family == AF_INET || sdiag_family == AF_INET6 {
        self: struct inet_diag_req_v2 { in sdiag_protocol, idiag_ext; ignore * }
    }
    ignore sdiag_protocol
}

# Of other protocols, and of control messages, only the netlink header is checked.
shape messages(socket, end) =
    struct nlmsghdr[] step padded(nlmsg_len) until nlmsg_len < sizeof(self) {
    in nlmsg_len
    if nlmsg_len >= sizeof(self) {
        in *
        let stop = min(&self + nlmsg_len, end)
        let size = stop - &tail
        let is_request = nlmsg_type >= NLMSG_MIN_TYPE
        let is_route = is_request && socket is route_netlink
        let is_generic = is_request && socket is generic_netlink
        let is_netfilter = is_request && socket is netfilter_netlink
        if is_route {
            tail: route_header(nlmsg_type, nlmsg_flags) within size
        } else if is_generic {
            tail: in struct genlmsghdr within size { ignore reserved }
        } else if is_netfilter {
            tail: struct nfgenmsg within size { in nfgen_family; ignore * }
        } else if nlmsg_type == SOCK_DIAG_BY_FAMILY && socket is diagnostic_netlink {
            tail: diagnostic_request within size
        } else if socket is connector_netlink {
            tail: struct cn_msg within size { in id, len; data: in byte[len]; ignore * }
        }

        let header_size = (
            is_route ? route_header_size(nlmsg_type) :
            is_generic ? sizeof(struct genlmsghdr) :
            is_netfilter ? sizeof(struct nfgenmsg) :
            is_request && socket is rdma_netlink ? 0 : UNKNOWN_HEADER)
        let name = is_route ? route_name(nlmsg_type) : (
            is_generic && nlmsg_type == GENL_ID_CTRL ? CTRL_ATTR_FAMILY_NAME : 0)
        let is_link = is_route && is_link_message(nlmsg_type)
        if size - header_size >= ATTRIBUTE_HEADER {
            &tail + header_size ->
                attributes(stop, name, is_link) within size - header_size named attributes
        }
    }
}

# The whole buffer is copied in before any of it is parsed.
shape netlink_messages(socket, size) = byte within size {
    when false { self: out byte[] }
    self: messages(socket, &self + size)
}

# A message may be spread over several buffers. Of those, only the one that starts it is checked.
const is_whole_request(start, size) = size >= sizeof(struct nlmsghdr) &&
    view(struct nlmsghdr, start).nlmsg_len >= sizeof(struct nlmsghdr) &&
    view(struct nlmsghdr, start).nlmsg_len <= size &&
    view(struct nlmsghdr, start).nlmsg_flags & NLM_F_REQUEST
shape netlink_vector(socket, count) = in struct iovec[vector_length(count)] {
    let first = view(struct iovec, &self - index * sizeof(self))
    if index == 0 ||
       (is_whole_request(first.iov_base, first.iov_len) && is_whole_request(iov_base, iov_len)) {
        iov_base -> netlink_messages(socket, iov_len)
    } else {
        when false { iov_base -> out byte[iov_len] }
    }
}

syscall write on netlink(fd fd, buf -> netlink_messages(fd, count), size count)
syscall writev on netlink(fd fd, iov -> netlink_vector(fd, iovcnt), int iovcnt)
