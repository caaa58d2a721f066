# Methods of the device, its counters and its flows: drivers/infiniband/core/uverbs_std_types*.c.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/ib_user_ioctl_verbs.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "attributes.spec"
import "driver-methods.spec"
import "objects.spec"
import "verbs.spec"

fragment device_method(number, attrs, count) {
    dispatch number {
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_INVOKE_WRITE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_WRITE_CMD { self: handle }
                    case UVERBS_ATTR_CORE_IN { if !is_inline(len) { in data } }
                    case UVERBS_ATTR_CORE_OUT { if len { in data } }
                    default { self: other }
                }
            }
            let command = attribute(attrs, count, UVERBS_ATTR_WRITE_CMD)
            let request = attribute(attrs, count, UVERBS_ATTR_CORE_IN)
            let answer = attribute(attrs, count, UVERBS_ATTR_CORE_OUT)
            let data = attribute(attrs, count, UVERBS_ATTR_UHW_IN)
            let reply = attribute(attrs, count, UVERBS_ATTR_UHW_OUT)
            if &command {
                use verb(command.data, payload(request), request.len, answer.data, answer.len,
                         payload(data), data.len, reply.data, reply.len)
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_INFO_HANDLES) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_INFO_OBJECT_ID { self: input }
                    case UVERBS_ATTR_INFO_TOTAL_HANDLES { self: output }
                    case UVERBS_ATTR_INFO_HANDLES_LIST {
                        let total = attribute(attrs, count, UVERBS_ATTR_INFO_TOTAL_HANDLES).data
                        data -> out u32[len / sizeof(u32)] filled view(u32, total)
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_PORT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_PORT_PORT_NUM { self: input }
                    case UVERBS_ATTR_QUERY_PORT_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_PORT_SPEED) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_PORT_SPEED_PORT_NUM { self: input }
                    case UVERBS_ATTR_QUERY_PORT_SPEED_RESP { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_COMP_CNTR_CAPS) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_COMP_CNTR_CAPS_MAX_COUNTERS,
                         UVERBS_ATTR_QUERY_COMP_CNTR_CAPS_MAX_VALUE,
                         UVERBS_ATTR_QUERY_COMP_CNTR_CAPS_SUPPORTED_QP_ATTACH_OPS { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_GET_CONTEXT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_GET_CONTEXT_NUM_COMP_VECTORS,
                         UVERBS_ATTR_GET_CONTEXT_CORE_SUPPORT { self: output }
                    case UVERBS_ATTR_GET_CONTEXT_FD_ARR { self: input }
                    default { self: other }
                }
            }
            use driver_attributes(IB_USER_VERBS_CMD_GET_CONTEXT, 0, attrs, count)
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_CONTEXT) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_CONTEXT_NUM_COMP_VECTORS,
                         UVERBS_ATTR_QUERY_CONTEXT_CORE_SUPPORT { self: output }
                    default { self: driver_attribute(number) }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_GID_TABLE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_GID_TABLE_ENTRY_SIZE,
                         UVERBS_ATTR_QUERY_GID_TABLE_FLAGS { self: input }
                    case UVERBS_ATTR_QUERY_GID_TABLE_RESP_NUM_ENTRIES { self: output }
                    case UVERBS_ATTR_QUERY_GID_TABLE_RESP_ENTRIES {
                        let each = attribute(attrs, count, UVERBS_ATTR_QUERY_GID_TABLE_ENTRY_SIZE)
                        let total = attribute(attrs, count,
                                              UVERBS_ATTR_QUERY_GID_TABLE_RESP_NUM_ENTRIES)
                        data -> out byte[len] filled each.data * view(u64, total.data)
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_DEVICE, UVERBS_METHOD_QUERY_GID_ENTRY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_QUERY_GID_ENTRY_PORT, UVERBS_ATTR_QUERY_GID_ENTRY_GID_INDEX,
                         UVERBS_ATTR_QUERY_GID_ENTRY_FLAGS { self: input }
                    case UVERBS_ATTR_QUERY_GID_ENTRY_RESP_ENTRY { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_ASYNC_EVENT, UVERBS_METHOD_ASYNC_EVENT_ALLOC) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_ASYNC_EVENT_ALLOC_FD_HANDLE {
                        self: new_handle
                        creates fd new data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COUNTERS, UVERBS_METHOD_COUNTERS_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_COUNTERS_HANDLE {
                        self: new_handle
                        creates counters new data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COUNTERS, UVERBS_METHOD_COUNTERS_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_COUNTERS_HANDLE {
                        self: handle
                        releases counters data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COUNTERS, UVERBS_METHOD_COUNTERS_READ) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_READ_COUNTERS_HANDLE { self: handle }
                    case UVERBS_ATTR_READ_COUNTERS_FLAGS { self: input }
                    case UVERBS_ATTR_READ_COUNTERS_BUFF { data -> out u64[len / sizeof(u64)] }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COMP_CNTR, UVERBS_METHOD_COMP_CNTR_CREATE) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_CREATE_COMP_CNTR_HANDLE {
                        self: new_handle
                        creates completion_counter new data
                    }
                    default { self: driver_attribute(number) }
                }
            }
        }
        case method(UVERBS_OBJECT_COMP_CNTR, UVERBS_METHOD_COMP_CNTR_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_COMP_CNTR_HANDLE {
                        self: handle
                        releases completion_counter data
                    }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COMP_CNTR, UVERBS_METHOD_COMP_CNTR_MODIFY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_MODIFY_COMP_CNTR_HANDLE { self: handle }
                    case UVERBS_ATTR_MODIFY_COMP_CNTR_ENTRY, UVERBS_ATTR_MODIFY_COMP_CNTR_OP,
                         UVERBS_ATTR_MODIFY_COMP_CNTR_VALUE { self: input }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_COMP_CNTR, UVERBS_METHOD_COMP_CNTR_READ) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_READ_COMP_CNTR_HANDLE { self: handle }
                    case UVERBS_ATTR_READ_COMP_CNTR_ENTRY { self: input }
                    case UVERBS_ATTR_READ_COMP_CNTR_RESP_VALUE { self: output }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW, UVERBS_METHOD_FLOW_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_FLOW_HANDLE { self: handle; releases flow data }
                    default { self: other }
                }
            }
        }
        case method(UVERBS_OBJECT_FLOW_ACTION, UVERBS_METHOD_FLOW_ACTION_DESTROY) {
            attrs -> ignore struct ib_uverbs_attr[count] {
                variant attr_id {
                    case UVERBS_ATTR_DESTROY_FLOW_ACTION_HANDLE {
                        self: handle
                        releases flow_action data
                    }
                    default { self: other }
                }
            }
        }

        # The kernel no longer implements these.
        case method(UVERBS_OBJECT_FLOW_ACTION, UVERBS_METHOD_FLOW_ACTION_ESP_CREATE),
             method(UVERBS_OBJECT_FLOW_ACTION, UVERBS_METHOD_FLOW_ACTION_ESP_MODIFY) {}
        default { use driver_method(number, attrs, count) }
    }
}
