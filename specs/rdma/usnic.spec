# usnic's driver data: drivers/infiniband/hw/usnic/usnic_ib_verbs.c. Its structs are in the kernel's
# private usnic_abi.h.
include <rdma/ib_user_verbs.h>

struct usnic_transport { u32 type; u32 port_or_socket }
const USNIC_OVER_UDP = 2
const USNIC_REPLY_SIZE = 200

fragment usnic_data(command, data, size, reply, room) {
    switch command {
        case IB_USER_VERBS_CMD_CREATE_QP {
            data -> in struct usnic_transport within size named driver_data {
                if type == USNIC_OVER_UDP { in port_or_socket } else { port_or_socket: in u16 }
            }
            reply -> out byte[USNIC_REPLY_SIZE] within room named driver_response
        }
    }
}
