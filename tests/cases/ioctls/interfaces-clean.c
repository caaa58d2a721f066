// Questions about the loopback interface, with only their inputs set and every output used.
// expect: clean
// expect: not unhandled
// needs: kernel
#include "../../console/requests.h"

#include <net/if.h>

#include <linux/ethtool.h>
#include <linux/sockios.h>

static void ethtool(int fd, struct ifreq *request)
{
    struct ethtool_value *link = NEW(struct ethtool_value);
    link->cmd = ETHTOOL_GLINK;
    request->ifr_data = (char *)link;
    FILLS(fd, SIOCETHTOOL, request, link->data);

    struct ethtool_sset_info *sets = fresh(sizeof *sets + sizeof *sets->data);
    sets->cmd = ETHTOOL_GSSET_INFO;
    sets->sset_mask = 1 << ETH_SS_FEATURES;
    request->ifr_data = (char *)sets;
    FILLS(fd, SIOCETHTOOL, request, sets->data[0]);

    size_t size = (size_t)sets->data[0] * ETH_GSTRING_LEN;
    struct ethtool_gstrings *names = fresh(sizeof *names + size);
    *names = (struct ethtool_gstrings){ETHTOOL_GSTRINGS, ETH_SS_FEATURES, sets->data[0]};
    request->ifr_data = (char *)names;
    FILLS(fd, SIOCETHTOOL, request, names->data[size - 1]);

    struct ethtool_gfeatures *features = fresh(sizeof *features + 8 * sizeof *features->features);
    features->cmd = ETHTOOL_GFEATURES;
    features->size = 8;
    request->ifr_data = (char *)features;
    FILLS(fd, SIOCETHTOOL, request, features->features[1]);
}

int main(void)
{
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    GIVES(fd, SIOCINQ, int);
    GIVES(fd, SIOCOUTQ, int);
    GIVES(fd, SIOCGPGRP, int);

    struct ifconf *list = NEW(struct ifconf);
    list->ifc_buf = NULL;
    FILLS(fd, SIOCGIFCONF, list, list->ifc_len);
    list->ifc_buf = fresh(list->ifc_len);
    FILLS(fd, SIOCGIFCONF, list, list->ifc_req[0]);

    struct ifreq *request = NEW(struct ifreq);
    request->ifr_ifindex = 1;
    FILLS(fd, SIOCGIFNAME, request, BYTES(request->ifr_name, sizeof "lo"));
    FILLS(fd, SIOCGIFFLAGS, request, request->ifr_flags);
    FILLS(fd, SIOCGIFMTU, request, request->ifr_mtu);
    FILLS(fd, SIOCGIFTXQLEN, request, request->ifr_qlen);
    FILLS(fd, SIOCGIFADDR, request, request->ifr_addr);
    FILLS(fd, SIOCGIFHWADDR, request, *(char(*)[8]) & request->ifr_hwaddr);
    ethtool(fd, request);
    return 0;
}
