#include "simulator.h"

#include <sys/socket.h>

#include <linux/ethtool.h>
#include <linux/if_arp.h>
#include <linux/if_tun.h>
#include <linux/if_vlan.h>
#include <linux/ioctl.h>
#include <linux/mii.h>
#include <linux/sockios.h>

#define MASK_WORDS 3

/* Only tun's requests ask what their descriptor is. */
static int tun;

static void *ethtool_data(void *argument)
{
    return ((struct ifreq *)argument)->ifr_data;
}

static long link_settings(void *argument)
{
    struct ethtool_link_settings *link = ethtool_data(argument);
    int is_handshake = link->link_mode_masks_nwords != MASK_WORDS;
    REPLY(link->speed, 1000);
    REPLY(link->link_mode_masks_nwords, is_handshake ? -MASK_WORDS : MASK_WORDS);
    if (!is_handshake)
        REPLY(BYTES(link->link_mode_masks, 3 * MASK_WORDS * 4), 0);
    return 0;
}

static void link_modes(void)
{
    uint32_t words[32] = {0};
    struct ethtool_link_settings *link = (void *)words;
    struct ifreq request = {.ifr_name = "eth0", .ifr_data = link};
    link->cmd = ETHTOOL_GLINKSETTINGS;
    IOCTL(tun, SIOCETHTOOL, &request, NULL);
    READS(link->link_mode_masks_nwords, ".ETHTOOL_GLINKSETTINGS.link_mode_masks_nwords");
    IGNORES(link->speed);

    link->link_mode_masks_nwords = MASK_WORDS - 1;
    IOCTL(tun, SIOCETHTOOL, &request, link_settings);
    LEAVES(link->link_mode_masks[0]);
    link->link_mode_masks_nwords = MASK_WORDS;
    IOCTL(tun, SIOCETHTOOL, &request, link_settings);
    LEAVES(link->link_mode_masks[3 * MASK_WORDS]);

    link->cmd = 0x7777;
    expect_warning("0x7777");
    IOCTL(tun, SIOCETHTOOL, &request, NULL);
}

static long two_counters(void *argument)
{
    struct ethtool_stats *statistics = ethtool_data(argument);
    REPLY(statistics->n_stats, 2);
    REPLY(BYTES(statistics->data, 2 * 8), 0);
    return 0;
}

static void counters(void)
{
    uint64_t words[4] = {0};
    struct ethtool_stats *statistics = (void *)words;
    statistics->cmd = ETHTOOL_GSTATS;
    struct ifreq request = {.ifr_name = "eth0", .ifr_data = statistics};
    IOCTL(tun, SIOCETHTOOL, &request, two_counters);
    LEAVES(statistics->data[2]);
}

static void tap_device(void)
{
    struct ifreq request = {.ifr_name = "tap%d", .ifr_flags = IFF_TAP};
    IOCTL(tun, TUNSETIFF, &request, NULL);
    READS(request.ifr_flags, ".ifr_flags");
    IGNORES(request.ifr_name[sizeof "tap%d"]);

    request.ifr_hwaddr.sa_family = ARPHRD_ETHER;
    IOCTL(tun, SIOCSIFHWADDR, &request, NULL);
    READS(request.ifr_hwaddr.sa_data[ETH_ALEN - 1], ".ifr_hwaddr.sa_data");
    IGNORES(request.ifr_hwaddr.sa_data[ETH_ALEN]);
    IGNORES(request.ifr_name);
}

static void phy_register(void)
{
    struct ifreq request = {.ifr_name = "eth0"};
    struct mii_ioctl_data *mii = (void *)&request.ifr_ifru;
    IOCTL(tun, SIOCGMIIREG, &request, NULL);
    READS(mii->reg_num, ".ifr_ifru.reg_num");
    WRITES(mii->val_out);
    LEAVES(mii->val_in);
}

static void vlan(void)
{
    struct vlan_ioctl_args add = {.cmd = ADD_VLAN_CMD, .device1 = "eth0"};
    IOCTL(tun, SIOCSIFVLAN, &add, NULL);
    READS(add.u.VID, ".u.VID");
    IGNORES(add.vlan_qos);
}

void run_scenarios(void)
{
    tun = simulate_device(&(struct device){.class = "misc", .major = 10, .minor = 200});
    link_modes();
    counters();
    tap_device();
    phy_register();
    vlan();
}
