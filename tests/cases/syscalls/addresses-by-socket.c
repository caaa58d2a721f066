// Which parts of an address count depends on the kind of socket, not only on the family in it.
// expect: not wrong count
// expect: Syscall param sendto(dest_addr).sll_halen points to uninitialised
// expect: Syscall param sendto(dest_addr).sll_addr points to uninitialised
// expect: Syscall param getsockopt(optval).imsf_numsrc points to uninitialised
// needs: guest
#include "syscalls.h"
#include "tries.h"
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>

#define SEND_TO(fd, address) sendto(fd, echo, sizeof echo, 0, (void *)(address), sizeof *(address))

static const char echo[32] = {8};

static struct sockaddr_in *without_port(int family)
{
    struct sockaddr_in *address = FRESH(struct sockaddr_in);
    *address = loopback();
    address->sin_family = family;
    address->sin_port = htons(9);
    UNSET(address->sin_port);
    return address;
}

static void ports(void)
{
    struct sockaddr_in *host = without_port(AF_INET);
    int raw = socket(AF_INET, SOCK_RAW, IPPROTO_ICMP);
    SILENT(NEED(bind(raw, (void *)host, sizeof *host) == 0));
    SILENT(SEND_TO(raw, host));
    SILENT(sink = connect(raw, (void *)host, sizeof *host));
    UNSET(host->sin_addr);
    REPORTED(SEND_TO(raw, host));

    int datagrams = socket(AF_INET, SOCK_DGRAM, 0);
    REPORTED(SEND_TO(datagrams, without_port(AF_UNSPEC)));
    SILENT(sink = connect(datagrams, (void *)without_port(AF_UNSPEC), sizeof *host));

    struct ip_msfilter filter = {0};
    socklen_t size = sizeof filter;
    UNSET(filter.imsf_fmode);
    SILENT(getsockopt(datagrams, IPPROTO_IP, IP_MSFILTER, &filter, &size));
    UNSET(filter.imsf_numsrc);
    REPORTED(getsockopt(datagrams, IPPROTO_IP, IP_MSFILTER, &filter, &size));
}

static void pings(void)
{
    int groups = open("/proc/sys/net/ipv4/ping_group_range", O_WRONLY);
    NEED(pwrite(groups, "0 0", 3, 0) == 3);
    int ping = socket(AF_INET, SOCK_DGRAM, IPPROTO_ICMP);
    NEED(ping >= 0 && pwrite(groups, "1 0", 3, 0) == 3);
    REPORTED(sink = bind(ping, (void *)without_port(AF_INET), sizeof(struct sockaddr_in)));
    SILENT(SEND_TO(ping, without_port(AF_INET)));
}

static struct sockaddr_ll *on_loopback(void)
{
    struct sockaddr_ll *link = FRESH(struct sockaddr_ll);
    link->sll_protocol = htons(ETH_P_802_EX1);
    link->sll_ifindex = if_nametoindex("lo");
    link->sll_halen = 0;
    return link;
}

static void packets(void)
{
    int raw = socket(AF_PACKET, SOCK_RAW, 0), cooked = socket(AF_PACKET, SOCK_DGRAM, 0);
    struct sockaddr_ll *link = on_loopback();
    SILENT(SEND_TO(raw, link));
    REPORTED(SEND_TO(cooked, link));
    memset(link->sll_addr, 0, ETH_ALEN);
    link->sll_halen = sizeof link->sll_addr;
    SILENT(SEND_TO(cooked, link));
    UNSET(link->sll_halen);
    REPORTED(SEND_TO(raw, link));
}

int main(void)
{
    ports();
    pings();
    packets();
    return 0;
}
