#include "devices.h"

#include <bluetooth/bluetooth.h>
#include <bluetooth/hci.h>
#include <bluetooth/rfcomm.h>
#include <linux/if_arp.h>
#include <linux/rfkill.h>
#include <linux/wireless.h>

#define WIRELESS(request, ...) \
    WITH(any, request, struct iwreq, strcpy(it->ifr_name, "wlan0"); __VA_ARGS__)
#define DATA(bytes, size) it->u.data.pointer = (bytes), it->u.data.length = (size)

static void wireless(void)
{
    int any = socket(AF_INET, SOCK_DGRAM, 0);
    WIRELESS(SIOCGIWNAME, );
    WIRELESS(SIOCGIWRANGE, DATA(fresh(2048), 2048));
    WIRELESS(SIOCSIWMODE, it->u.mode = IW_MODE_INFRA);
    WIRELESS(SIOCGIWMODE, );
    WIRELESS(SIOCSIWFREQ, it->u.freq.m = 1, it->u.freq.e = 0);
    WIRELESS(SIOCSIWAP, it->u.ap_addr.sa_family = ARPHRD_ETHER,
             memset(it->u.ap_addr.sa_data, 0, ETH_ALEN));
    WIRELESS(SIOCGIWAP, );
    char name[] = "network";
    struct iwreq *naming = WIRELESS(SIOCSIWESSID, DATA(name, strlen(name)), it->u.data.flags = 1);
    READS(any, SIOCSIWESSID, naming, name[6]);
    WIRELESS(SIOCGIWESSID, DATA(fresh(IW_ESSID_MAX_SIZE + 1), IW_ESSID_MAX_SIZE + 1));
    WIRELESS(SIOCSIWRTS, it->u.rts.disabled = 1);
    WIRELESS(SIOCGIWRTS, );
    WIRELESS(SIOCSIWFRAG, it->u.frag.disabled = 1);
    WIRELESS(SIOCGIWFRAG, );
    WIRELESS(SIOCSIWRETRY, it->u.retry.disabled = 0, it->u.retry.flags = IW_RETRY_LIMIT,
             it->u.retry.value = 5);
    WIRELESS(SIOCGIWRETRY, it->u.retry.flags = 0);
    WIRELESS(SIOCSIWTXPOW, CLEAR(it->u.txpower), it->u.txpower.value = -1);
    WIRELESS(SIOCGIWTXPOW, it->u.txpower.flags = 0);
    WIRELESS(SIOCGIWPOWER, );
    WIRELESS(SIOCSIWAUTH, it->u.param.flags = IW_AUTH_WPA_ENABLED, it->u.param.value = 0);
    WIRELESS(SIOCSIWGENIE, DATA(NULL, 0));
    WIRELESS(SIOCSIWENCODE, DATA(name, 5), it->u.data.flags = 1);
    WIRELESS(SIOCGIWENCODE, DATA(fresh(IW_ENCODING_TOKEN_MAX), IW_ENCODING_TOKEN_MAX),
             it->u.data.flags = 1);
    WIRELESS(SIOCGIWSCAN, DATA(fresh(IW_SCAN_MAX_DATA), IW_SCAN_MAX_DATA));
}

static void adapter(void)
{
    uint8_t creation[] = {HCI_VENDOR_PKT, 0};
    NEED(write(open_device("/dev/vhci"), creation, sizeof creation) > 0);
    int fd = socket(AF_BLUETOOTH, SOCK_RAW, BTPROTO_HCI);
    WITH_TAIL(fd, HCIGETDEVLIST, struct hci_dev_list_req, 4 * sizeof it->dev_req[0],
              it->dev_num = 4);
    WITH(fd, HCIGETDEVINFO, struct hci_dev_info, it->dev_id = 0);
    WITH_TAIL(fd, HCIGETCONNLIST, struct hci_conn_list_req, sizeof it->conn_info[0], it->dev_id = 0,
              it->conn_num = 1);
    struct hci_dev_req *setting =
        WITH(fd, HCISETLINKMODE, struct hci_dev_req, it->dev_id = it->dev_opt = 0);
    ASK(fd, HCISETPTYPE, setting);
    ASK(fd, HCISETACLMTU, setting);
    ASK(fd, HCISETSCOMTU, setting);
    READS(fd, HCISETSCOMTU, setting, setting->dev_opt);
    ASK(fd, HCIDEVRESTAT, 0);
    struct sockaddr_hci address = {AF_BLUETOOTH};
    NEED(bind(fd, (struct sockaddr *)&address, sizeof address) == 0);
    ASK(fd, HCIUNBLOCKADDR, WITH(fd, HCIBLOCKADDR, bdaddr_t, memset(it, 1, sizeof *it)));
}

static void serial_ports(void)
{
    int fd = socket(AF_BLUETOOTH, SOCK_RAW, BTPROTO_RFCOMM);
    WITH(fd, RFCOMMCREATEDEV, struct rfcomm_dev_req, it->dev_id = it->flags = 0, CLEAR(it->src),
         CLEAR(it->dst), it->channel = 1);
    WITH(fd, RFCOMMGETDEVINFO, struct rfcomm_dev_info, it->id = 0);
    WITH_TAIL(fd, RFCOMMGETDEVLIST, struct rfcomm_dev_list_req, 2 * sizeof it->dev_info[0],
              it->dev_num = 2);
    WITH(fd, RFCOMMRELEASEDEV, struct rfcomm_dev_req, it->dev_id = it->flags = 0);
}

int main(void)
{
    wireless();
    adapter();
    serial_ports();
    int switches = open_device("/dev/rfkill");
    ASK(switches, RFKILL_IOCTL_NOINPUT, 0);
    SET(switches, RFKILL_IOCTL_MAX_SIZE, int, RFKILL_EVENT_SIZE_V1);
}
