# Flow steering rules: drivers/infiniband/core/uverbs_cmd.c.
include <rdma/ib_user_verbs.h>

# These types are in the kernel's private include/rdma/ib_verbs.h.
const IB_FLOW_SPEC_ETH = 0x20
const IB_FLOW_SPEC_IPV4 = 0x30
const IB_FLOW_SPEC_IPV6 = 0x31
const IB_FLOW_SPEC_ESP = 0x34
const IB_FLOW_SPEC_TCP = 0x40
const IB_FLOW_SPEC_UDP = 0x41
const IB_FLOW_SPEC_VXLAN_TUNNEL = 0x50
const IB_FLOW_SPEC_GRE = 0x51
const IB_FLOW_SPEC_MPLS = 0x60
const IB_FLOW_SPEC_INNER = 0x100
const IB_FLOW_SPEC_ACTION_TAG = 0x1000
const IB_FLOW_SPEC_ACTION_DROP = 0x1001
const IB_FLOW_SPEC_ACTION_HANDLE = 0x1002
const IB_FLOW_SPEC_ACTION_COUNT = 0x1003

# A filter is a value and a mask of equal size. A byte of the value matters under a set mask.
fragment filter(start, size) {
    start + size -> in byte[size] named mask
    start -> byte[size] named val { if view(u8, start + size + index) { in value } }
}

shape flow_spec = in struct ib_uverbs_flow_spec_hdr {
    variant type & ~IB_FLOW_SPEC_INNER {
        case IB_FLOW_SPEC_ETH, IB_FLOW_SPEC_IPV4, IB_FLOW_SPEC_IPV6, IB_FLOW_SPEC_ESP,
             IB_FLOW_SPEC_TCP, IB_FLOW_SPEC_UDP, IB_FLOW_SPEC_VXLAN_TUNNEL, IB_FLOW_SPEC_GRE,
             IB_FLOW_SPEC_MPLS {
            let half = (size - sizeof(self)) / 2
            use filter(&tail, half)
            # These two must be in range, whatever the mask.
            if (type & ~IB_FLOW_SPEC_INNER) == IB_FLOW_SPEC_IPV6 {
                &tail -> ignore struct ib_uverbs_flow_ipv6_filter within half named val {
                    in flow_label
                }
            } else if type == IB_FLOW_SPEC_VXLAN_TUNNEL {
                &tail -> ignore struct ib_uverbs_flow_tunnel_filter within half named val {
                    in tunnel_id
                }
            }
        }
        case IB_FLOW_SPEC_ACTION_TAG {
            self: struct ib_uverbs_flow_spec_action_tag { in tag_id; ignore * }
        }
        case IB_FLOW_SPEC_ACTION_HANDLE, IB_FLOW_SPEC_ACTION_COUNT {
            self: struct ib_uverbs_flow_spec_action_handle { in handle; ignore * }
        }
        case IB_FLOW_SPEC_ACTION_DROP {}
        default { unhandled "flow specification" type }
    }
}

shape create_flow = in struct ib_uverbs_create_flow {
    flow_attr: in struct ib_uverbs_flow_attr {}
    let count = flow_attr.num_of_specs
    let room = flow_attr.size
    &tail -> struct ib_uverbs_flow_spec_hdr[count] within room step size named flow_specs {
        self: flow_spec
    }
}
