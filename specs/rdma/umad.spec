# Management datagrams: drivers/infiniband/core/user_mad.c.
include <rdma/ib_user_mad.h>
import "../common/devices.spec"

resource mad_agent "InfiniBand management agent"

const IB_MGMT_MAD_SIZE = 256

ioctl IB_USER_MAD_ENABLE_PKEY on umad

ioctl IB_USER_MAD_REGISTER_AGENT on umad -> struct ib_user_mad_reg_req {
    out id
    in qpn, mgmt_class, rmpp_version
    if mgmt_class { in mgmt_class_version, method_mask }
    if has_vendor(mgmt_class) { in oui }
    creates mad_agent id
}

ioctl IB_USER_MAD_REGISTER_AGENT2 on umad -> struct ib_user_mad_reg_req2 {
    out id
    in qpn, mgmt_class, flags, rmpp_version
    ignore res, reserved
    if mgmt_class { in mgmt_class_version, method_mask, oui }
    creates mad_agent id
}

ioctl IB_USER_MAD_UNREGISTER_AGENT on umad -> u32 { in value; releases mad_agent value }

const has_vendor(management_class) = management_class >= 0x30 && management_class <= 0x4f

# Until IB_USER_MAD_ENABLE_PKEY the header ends before pkey_index. Those bytes are then the
# datagram's own, so the same checks hold.
syscall write on umad(fd fd, ptr buf, size count) {
    buf -> struct ib_user_mad within count {
        hdr {
            in id, timeout_ms, retries, qpn, lid, sl, path_bits, grh_present, pkey_index
            if grh_present { in gid_index, hop_limit, traffic_class, gid, flow_label }
            ignore status, length, qkey, reserved
        }
        data: in byte[]
    }
}

# A datagram that does not fit leaves its header, which has the length, and its first segment.
syscall read on umad(fd fd, ptr buf, size count) {
    buf -> out byte[count] filled ret
    if ret == -ENOSPC {
        when true { buf -> out byte[min(count, sizeof(struct ib_user_mad_hdr) + IB_MGMT_MAD_SIZE)] }
    }
}
