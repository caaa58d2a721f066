# libibverbs: flow steering. From rdma-core's libibverbs/cmd.c and cmd_flow_action.c.
include <infiniband/verbs.h>
import "../rdma/flows.spec"
library "libibverbs.so.1"

shape rule = ignore struct ibv_flow_spec_action_drop {
    in .type, .size
    let here = &self
    variant .type & ~IBV_FLOW_SPEC_INNER {
        case IBV_FLOW_SPEC_ETH {
            use filter(here + offsetof(struct ibv_flow_spec_eth, val), sizeof(struct ibv_flow_eth_filter))
        }
        case IBV_FLOW_SPEC_TCP, IBV_FLOW_SPEC_UDP {
            use filter(here + offsetof(struct ibv_flow_spec_tcp_udp, val), sizeof(struct ibv_flow_tcp_udp_filter))
        }
        case IBV_FLOW_SPEC_IPV4, IBV_FLOW_SPEC_IPV4_EXT, IBV_FLOW_SPEC_IPV6, IBV_FLOW_SPEC_ESP,
             IBV_FLOW_SPEC_VXLAN_TUNNEL, IBV_FLOW_SPEC_GRE, IBV_FLOW_SPEC_MPLS {
            use filter(here + sizeof(self), (.size - sizeof(self)) / 2)
        }
        case IBV_FLOW_SPEC_ACTION_TAG { here -> ignore struct ibv_flow_spec_action_tag { in tag_id } }
        case IBV_FLOW_SPEC_ACTION_HANDLE { here -> ignore struct ibv_flow_spec_action_handle { in action } }
        case IBV_FLOW_SPEC_ACTION_COUNT { here -> ignore struct ibv_flow_spec_counter_action { in counters } }
        default {}
    }
}

# The library works out the whole size for itself.
const LONGEST_RULE = sizeof(struct ibv_flow_spec)
function ibv_create_flow(qp, flow -> ignore struct ibv_flow_attr {
    in .type, priority, num_of_specs, port, flags
    let count = num_of_specs
    &self + sizeof(self) -> struct ibv_flow_spec_action_drop[count] within count * LONGEST_RULE step .size named specs {
        self: rule
    }
}) through struct verbs_context.ibv_create_flow

# The kernel's spec covers what the pointers lead to.
shape encryption = ignore struct ibv_flow_action_esp_attr {
    in esp_attr, keymat_ptr, replay_ptr, esp_encap, comp_mask
    if keymat_ptr { in keymat_proto, keymat_len }
    if replay_ptr { in replay_proto, replay_len }
    if comp_mask & IBV_FLOW_ACTION_ESP_MASK_ESN { in esn }
}

function ibv_create_flow_action_esp(context, esp -> encryption) through struct verbs_context.create_flow_action_esp
function ibv_modify_flow_action_esp(action, esp -> encryption) through struct verbs_context.modify_flow_action_esp
