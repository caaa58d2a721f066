#include "../requests.h"

#include <net/if.h>
#include <net/if_arp.h>
#include <net/route.h>
#include <sched.h>

#include <linux/ethtool.h>
#include <linux/sockios.h>

#define TEST_NETWORK 0xc0000200

static int fd;

static void set_address(struct sockaddr *address, uint32_t host)
{
    struct sockaddr_in *ipv4 = (struct sockaddr_in *)address;
    ipv4->sin_family = AF_INET;
    ipv4->sin_addr.s_addr = htonl(host);
}

static struct ifreq *about(const char *name)
{
    struct ifreq *request = NEW(struct ifreq);
    memcpy(request->ifr_name, name, strlen(name) + 1);
    return request;
}

static void configure(void)
{
    struct ifreq *request = about("lo");
    request->ifr_flags = IFF_UP;
    ASK(fd, SIOCSIFFLAGS, request);
    request->ifr_mtu = 1500;
    ASK(fd, SIOCSIFMTU, request);

    request = about("lo:1");
    set_address(&request->ifr_addr, TEST_NETWORK + 1);
    ASK(fd, SIOCSIFADDR, request);
    set_address(&request->ifr_netmask, 0xffffff00);
    ASK(fd, SIOCSIFNETMASK, request);
}

static struct rtentry *route(void)
{
    struct rtentry *route = NEW(struct rtentry);
    set_address(&route->rt_dst, TEST_NETWORK + 9);
    route->rt_gateway.sa_family = AF_UNSPEC;
    route->rt_flags = RTF_UP | RTF_HOST;
    route->rt_metric = 0;
    route->rt_dev = about("lo")->ifr_name;
    ASK(fd, SIOCADDRT, route);
    ASK(fd, SIOCDELRT, route);
    return route;
}

static struct arpreq *proxy_neighbour(void)
{
    struct arpreq *neighbour = NEW(struct arpreq);
    set_address(&neighbour->arp_pa, TEST_NETWORK + 7);
    neighbour->arp_flags = ATF_PUBL;
    strcpy(neighbour->arp_dev, "lo");
    ASK(fd, SIOCSARP, neighbour);
    return neighbour;
}

int main(void)
{
    NEED(unshare(CLONE_NEWNET) == 0);
    fd = socket(AF_INET, SOCK_DGRAM, 0);
    configure();

    // reports: ioctl(SIOCADDRT).rt_mtu
    struct rtentry *with_mtu = route();
    with_mtu->rt_flags |= RTF_MTU;
    ASK(fd, SIOCADDRT, with_mtu);

    // reports: ioctl(SIOCDARP).arp_flags
    struct arpreq *neighbour = proxy_neighbour();
    UNSET(neighbour->arp_flags);
    ASK(fd, SIOCDARP, neighbour);

    // reports: ioctl(SIOCETHTOOL).ETHTOOL_STXCSUM.data
    struct ethtool_value *checksums = NEW(struct ethtool_value);
    checksums->cmd = ETHTOOL_STXCSUM;
    struct ifreq *request = about("lo");
    request->ifr_data = (char *)checksums;
    ioctl(fd, SIOCETHTOOL, request);
    return 0;
}
