# Bridges, bonds and VLANs: net/bridge/br_ioctl.c, drivers/net/bonding/bond_main.c and
# net/8021q/vlan.c.
include <sys/socket.h>
include <linux/if.h>
include <linux/if_bonding.h>
include <linux/if_bridge.h>
include <linux/if_vlan.h>
include <linux/sockios.h>
import "interface.spec"

ioctl SIOCBRADDBR, SIOCBRDELBR -> interface_name
ioctl SIOCBRADDIF, SIOCBRDELIF -> struct ifreq { ifr_name: interface_name; in ifr_ifindex }

struct bridge_command { ulong command; ulong data; ulong count }
ioctl SIOCGIFBR, SIOCSIFBR -> struct bridge_command {
    in command
    switch command {
        case BRCTL_GET_VERSION {}
        case BRCTL_GET_BRIDGES { in count; data -> out int[count] filled ret }
        case BRCTL_ADD_BRIDGE, BRCTL_DEL_BRIDGE { data -> interface_name }
    }
}

ioctl SIOCBONDENSLAVE, SIOCBONDRELEASE, SIOCBONDSETHWADDR, SIOCBONDCHANGEACTIVE -> struct ifreq {
    ifr_name: interface_name
    ifr_slave: interface_name
}
ioctl SIOCBONDINFOQUERY -> struct ifreq { ifr_name: interface_name; ifr_data -> out struct ifbond }
ioctl SIOCBONDSLAVEINFOQUERY -> struct ifreq {
    ifr_name: interface_name
    ifr_data -> out struct ifslave { in slave_id }
}

ioctl SIOCGIFVLAN, SIOCSIFVLAN -> struct vlan_ioctl_args {
    in cmd
    if cmd != SET_VLAN_NAME_TYPE_CMD { device1: in string[sizeof(device1) - 1] }
    switch cmd {
        case ADD_VLAN_CMD { in u.VID }
        case DEL_VLAN_CMD {}
        case SET_VLAN_INGRESS_PRIORITY_CMD, SET_VLAN_EGRESS_PRIORITY_CMD {
            in u.skb_priority, vlan_qos
        }
        case SET_VLAN_FLAG_CMD { in u.flag, vlan_qos }
        case SET_VLAN_NAME_TYPE_CMD { in u.name_type }
        case GET_VLAN_REALDEV_NAME_CMD { u.device2: out string }
        case GET_VLAN_VID_CMD { out u.VID }
    }
}
