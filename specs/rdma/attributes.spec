# The kinds of attribute in RDMA_VERBS_IOCTL: drivers/infiniband/core/uverbs_ioctl.c. Each shape
# describes `data`; the other fields are alike in all, and are checked with the header.
include <rdma/ib_user_ioctl_cmds.h>
include <rdma/ib_user_ioctl_verbs.h>
include <rdma/rdma_user_ioctl_cmds.h>
import "drivers.spec"
import "objects.spec"

const method(object, number) = object << 16 | number
const attribute(attrs, count, id) = find(struct ib_uverbs_attr, attrs, count, attr_id, id)
const is_inline(length) = length <= sizeof(u64)
const payload(attr) = is_inline(attr.len) ? &attr.data : attr.data

shape handle = ignore struct ib_uverbs_attr { in data }
shape new_handle = ignore struct ib_uverbs_attr { out data }

shape input = ignore struct ib_uverbs_attr {
    if is_inline(len) { data: in byte[len] } else { data -> in byte[len] }
}

# A queue's memory, or a counter's: a range of the program's own, or of a dma-buf.
shape buffer(adapter_writes) = ignore struct ib_uverbs_attr {
    if !is_inline(len) {
        data -> struct ib_uverbs_buffer_desc within len {
            in type, flags, addr, length
            if type == IB_UVERBS_BUFFER_TYPE_DMABUF {
                in fd
            } else if adapter_writes {
                use lend_to_adapter(addr, length)
            }
            ignore optional_flags
        }
    }
}

# The kernel flags each output that it wrote, also when the method then fails.
shape output = ignore struct ib_uverbs_attr {
    when new flags & UVERBS_ATTR_F_VALID_OUTPUT { data -> out byte[len] }
}

# An attribute that the method's spec does not name. The kernel skips an optional one that it does
# not know either, and refuses a mandatory one.
shape other = ignore struct ib_uverbs_attr {
    variant attr_id {
        case UVERBS_ATTR_UHW_IN { if !is_inline(len) { in data } }
        case UVERBS_ATTR_UHW_OUT { if len { in data } }
        default {
            if new flags & UVERBS_ATTR_F_VALID_OUTPUT { self: output }
            if ret == 0 && flags & UVERBS_ATTR_F_MANDATORY { unhandled "attribute" attr_id }
        }
    }
}

fragment driver_attributes(command, detail, attrs, count) {
    let data = attribute(attrs, count, UVERBS_ATTR_UHW_IN)
    let reply = attribute(attrs, count, UVERBS_ATTR_UHW_OUT)
    use driver_data(command, detail, payload(data), data.len, reply.data, reply.len)
}

# Even a method with no spec tells which outputs it wrote.
fragment unknown_method(number, attrs, count) {
    if ret != -EPROTONOSUPPORT {
        unhandled "object and method" number
        attrs -> ignore struct ib_uverbs_attr[count] {
            if flags & UVERBS_ATTR_F_VALID_OUTPUT { self: output }
        }
    }
}
