// What the kernel does not act on may stay unset.
// expect: clean
// stock: yes
#include "case.h"

#include <linux/netlink.h>
#include <poll.h>

static void addresses(void)
{
    struct sockaddr_nl *netlink = fresh(sizeof *netlink);
    netlink->nl_family = AF_NETLINK;
    netlink->nl_pid = netlink->nl_groups = 0;
    NEED(bind(socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE), (void *)netlink, sizeof *netlink) == 0);

    struct sockaddr_in6 *inet6 = fresh(sizeof *inet6);
    inet6->sin6_family = AF_INET6;
    inet6->sin6_port = 0;
    inet6->sin6_addr = in6addr_loopback;
    NEED(bind(-1, (void *)inet6, sizeof *inet6) == -1); /* the machine may lack IPv6 */
}

static void message(int udp)
{
    struct sockaddr_in self = loopback();
    socklen_t size = sizeof self;
    NEED(bind(udp, (void *)&self, size) == 0 && getsockname(udp, (void *)&self, &size) == 0);
    NEED(connect(udp, (void *)&self, size) == 0);

    struct msghdr *header = fresh(sizeof *header);
    header->msg_name = NULL;
    header->msg_iovlen = 0;
    header->msg_iov = NULL;
    header->msg_controllen = CMSG_SPACE(sizeof(struct in_pktinfo));
    struct cmsghdr *control = header->msg_control = fresh(header->msg_controllen);
    *control = (struct cmsghdr){CMSG_LEN(sizeof(struct in_pktinfo)), IPPROTO_IP, IP_PKTINFO};
    struct in_pktinfo *route = (void *)CMSG_DATA(control);
    route->ipi_ifindex = 0;
    route->ipi_spec_dst = self.sin_addr;
    NEED(sendmsg(udp, header, 0) == 0);
}

int main(void)
{
    int udp = socket(AF_INET, SOCK_DGRAM, 0);
    addresses();
    message(udp);

    struct linger *linger = fresh(sizeof *linger);
    linger->l_onoff = 0;
    NEED(setsockopt(udp, SOL_SOCKET, SO_LINGER, linger, sizeof *linger) == 0);

    struct pollfd *polled = fresh(2 * sizeof *polled);
    polled[0].fd = -1;
    polled[1].fd = udp;
    polled[1].events = POLLOUT;
    NEED(poll(polled, 2, 0) == 1 && polled[0].revents == 0 && polled[1].revents == POLLOUT);
    return 0;
}
