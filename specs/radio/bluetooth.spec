# Bluetooth adapters and serial ports: net/bluetooth/hci_sock.c, hci_core.c, hci_conn.c and
# rfcomm/tty.c. The kernel exports no header for these, and every number claims an int.
include <sys/socket.h>

const BTPROTO_HCI = 1
const BTPROTO_RFCOMM = 3
fd hci_socket = domain == AF_BLUETOOTH && protocol == BTPROTO_HCI
fd rfcomm_socket = domain == AF_BLUETOOTH && protocol == BTPROTO_RFCOMM

const HCIDEVUP = _IOW('H', 201, int)
const HCIDEVDOWN = _IOW('H', 202, int)
const HCIDEVRESET = _IOW('H', 203, int)
const HCIDEVRESTAT = _IOW('H', 204, int)
ioctl HCIDEVUP, HCIDEVDOWN, HCIDEVRESET, HCIDEVRESTAT on hci_socket: ushort

const HCISETRAW = _IOW('H', 220, int)
unimplemented ioctl HCISETRAW on hci_socket

struct hci_dev_req { u16 dev_id; u32 dev_opt }
const HCISETSCAN = _IOW('H', 221, int)
const HCISETAUTH = _IOW('H', 222, int)
const HCISETENCRYPT = _IOW('H', 223, int)
const HCISETPTYPE = _IOW('H', 224, int)
const HCISETLINKPOL = _IOW('H', 225, int)
const HCISETLINKMODE = _IOW('H', 226, int)
const HCISETACLMTU = _IOW('H', 227, int)
const HCISETSCOMTU = _IOW('H', 228, int)
ioctl HCISETSCAN, HCISETAUTH, HCISETENCRYPT, HCISETPTYPE, HCISETLINKPOL, HCISETLINKMODE,
      HCISETACLMTU, HCISETSCOMTU on hci_socket -> in struct hci_dev_req

struct hci_dev_list_req { u16 dev_num; u16 hole }
const HCIGETDEVLIST = _IOR('H', 210, int)
ioctl HCIGETDEVLIST on hci_socket -> out struct hci_dev_list_req {
    inout dev_num
    tail: out struct hci_dev_req[dev_num] filled dev_num
}

struct hci_dev_info {
    u16 dev_id; u8 name[8]; u8 bdaddr[6]; u32 flags; u8 type; u8 features[8]
    u32 pkt_type; u32 link_policy; u32 link_mode
    u16 acl_mtu; u16 acl_pkts; u16 sco_mtu; u16 sco_pkts; u32 stat[10]
}
const HCIGETDEVINFO = _IOR('H', 211, int)
ioctl HCIGETDEVINFO on hci_socket -> struct hci_dev_info { in dev_id; name: out string; out * }

struct hci_conn_info { u16 handle; u8 bdaddr[6]; u8 type; u8 outgoing; u16 state; u32 link_mode }
struct hci_conn_list_req { u16 dev_id; u16 conn_num }
const HCIGETCONNLIST = _IOR('H', 212, int)
ioctl HCIGETCONNLIST on hci_socket -> inout struct hci_conn_list_req {
    tail: out struct hci_conn_info[conn_num] filled conn_num
}

struct hci_conn_info_req { u8 bdaddr[6]; u8 type; struct hci_conn_info conn_info }
const HCIGETCONNINFO = _IOR('H', 213, int)
ioctl HCIGETCONNINFO on hci_socket -> in struct hci_conn_info_req { out conn_info }

struct hci_auth_info_req { u8 bdaddr[6]; u8 type }
const HCIGETAUTHINFO = _IOR('H', 215, int)
ioctl HCIGETAUTHINFO on hci_socket -> struct hci_auth_info_req { in bdaddr; out type }

const HCIBLOCKADDR = _IOW('H', 230, int)
const HCIUNBLOCKADDR = _IOW('H', 231, int)
ioctl HCIBLOCKADDR, HCIUNBLOCKADDR on hci_socket -> in u8[6]

# Asking for no number of responses means as many as can be counted.
struct hci_inquiry_req { u16 dev_id; u16 flags; u8 lap[3]; u8 length; u8 num_rsp }
struct inquiry_info { u8 bdaddr[6]; u8 scan_modes[3]; u8 dev_class[3]; u16 clock_offset }
const HCIINQUIRY = _IOR('H', 240, int)
ioctl HCIINQUIRY on hci_socket -> struct hci_inquiry_req {
    in dev_id, flags, length
    inout num_rsp
    when ret == 0 { tail: out struct inquiry_info[new num_rsp] }
    ignore lap
}

const RFCOMM_REUSE_DLC = 1
struct rfcomm_dev_req { s16 dev_id; u32 flags; u8 src[6]; u8 dst[6]; u8 channel }
const RFCOMMCREATEDEV = _IOW('R', 200, int)
const RFCOMMRELEASEDEV = _IOW('R', 201, int)
ioctl RFCOMMCREATEDEV on rfcomm_socket -> struct rfcomm_dev_req {
    in dev_id, flags
    if !(flags & RFCOMM_REUSE_DLC) { in src, dst, channel }
}
ioctl RFCOMMRELEASEDEV on rfcomm_socket -> struct rfcomm_dev_req { in dev_id, flags; ignore * }

struct rfcomm_dev_info { s16 id; u32 flags; u16 state; u8 src[6]; u8 dst[6]; u8 channel }
const RFCOMMGETDEVLIST = _IOR('R', 210, int)
const RFCOMMGETDEVINFO = _IOR('R', 211, int)
ioctl RFCOMMGETDEVLIST on rfcomm_socket -> out struct hci_dev_list_req {
    inout dev_num
    tail: out struct rfcomm_dev_info[dev_num] filled dev_num
}
ioctl RFCOMMGETDEVINFO on rfcomm_socket -> struct rfcomm_dev_info { in id; out * }
