# Omni-Path's own device, which PSM2 and libfabric use in place of verbs:
# drivers/infiniband/hw/hfi1/file_ops.c and user_exp_rcv.c.
include <rdma/rdma_user_ioctl.h>
import "objects.spec"

fd hfi1 = class("hfi1", "hfi1_user") || (major >= 0 && path("/dev/hfi1*"))

ioctl HFI1_IOCTL_GET_VERS on hfi1 -> out int
ioctl HFI1_IOCTL_ASSIGN_CTXT on hfi1 -> struct hfi1_user_info {
    in userversion, subctxt_cnt
    if subctxt_cnt { in subctxt_id, uuid }
    ignore pad
}

# Their numbers say that the kernel reads these two, but it only writes them.
ioctl HFI1_IOCTL_CTXT_INFO on hfi1 -> out struct hfi1_ctxt_info
ioctl HFI1_IOCTL_USER_INFO on hfi1 -> out struct hfi1_base_info

ioctl HFI1_IOCTL_CREDIT_UPD, HFI1_IOCTL_CTXT_RESET on hfi1
ioctl HFI1_IOCTL_RECV_CTRL, HFI1_IOCTL_POLL_TYPE on hfi1 -> in int
ioctl HFI1_IOCTL_ACK_EVENT on hfi1 -> in ulong
ioctl HFI1_IOCTL_SET_PKEY on hfi1 -> in u16

# The adapter receives into these pages. Nothing says how much room the list has.
ioctl HFI1_IOCTL_TID_UPDATE on hfi1 -> struct hfi1_tid_info {
    in vaddr, tidlist
    inout length
    out tidcnt
    tidlist -> out u32[tidcnt]
    use lend_to_adapter(vaddr, new length)
}
ioctl HFI1_IOCTL_TID_FREE on hfi1 -> struct hfi1_tid_info {
    inout tidcnt
    tidlist -> in u32[tidcnt]
    ignore vaddr, length
}
ioctl HFI1_IOCTL_TID_INVAL_READ on hfi1 -> struct hfi1_tid_info {
    in tidlist
    out tidcnt
    tidlist -> out u32[tidcnt]
    ignore vaddr, length
}
