# Volumes on raw flash: drivers/mtd/ubi/cdev.c.
include <linux/ioctl.h>
include <mtd/ubi-user.h>

fd ubi_control = major == 10 && path("*/ubi_ctrl")
fd ubi = class("ubi") || (major > 10 && path("/dev/ubi*"))

ioctl UBI_IOCATT on ubi_control -> struct ubi_attach_req {
    inout ubi_num
    in mtd_num, vid_hdr_offset, max_beb_per1024, disable_fm, need_resv_pool, wl_threshold
    ignore padding
}
ioctl UBI_IOCDET on ubi_control -> in s32

ioctl UBI_IOCMKVOL on ubi -> struct ubi_mkvol_req {
    inout vol_id
    in alignment, bytes, vol_type, flags, name_len
    name: in string
    ignore padding2
}
ioctl UBI_IOCRSVOL on ubi -> in struct ubi_rsvol_req
ioctl UBI_IOCRNVOL on ubi -> struct ubi_rnvol_req {
    in count
    ents {
        if index < count { in vol_id, name_len; name: in byte[name_len] }
        ignore padding2
    }
    ignore padding1
}
ioctl UBI_IOCRMVOL, UBI_IOCRPEB, UBI_IOCSPEB on ubi -> in s32
ioctl UBI_IOCECNFO on ubi -> struct ubi_ecinfo_req {
    in start, length
    out read_length
    erase_counters: out s32[length] filled read_length
    ignore padding
}

ioctl UBI_IOCVOLUP on ubi -> in s64
ioctl UBI_IOCEBER, UBI_IOCEBUNMAP, UBI_IOCEBISMAP on ubi -> in s32
ioctl UBI_IOCEBCH on ubi -> struct ubi_leb_change_req { in lnum, bytes; ignore dtype, padding }
ioctl UBI_IOCEBMAP on ubi -> struct ubi_map_req { in lnum; ignore dtype, padding }
ioctl UBI_IOCSETVOLPROP on ubi -> in struct ubi_set_vol_prop_req { ignore padding }
ioctl UBI_IOCVOLCRBLK, UBI_IOCVOLRMBLK on ubi
