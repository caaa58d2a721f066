# Block devices: block/ioctl.c, block/blk-zoned.c and kernel/trace/blktrace.c.
#
# Programs try these on any file to learn whether it is a disk, and nothing else has their numbers.
include <stddef.h>
include <linux/blkpg.h>
include <linux/blktrace_api.h>
include <linux/blkzoned.h>
include <linux/fs.h>
include <linux/hdreg.h>
include <linux/pr.h>
import "../common/devices.spec"

ioctl BLKRRPART, BLKFLSBUF, BLKTRACESTART, BLKTRACESTOP, BLKTRACETEARDOWN
ioctl BLKRASET, BLKFRASET: uint
ioctl BLKROSET, BLKBSZSET -> in int
ioctl BLKSECTGET, BLKROTATIONAL -> out ushort
ioctl BLKROGET, BLKSSZGET, BLKBSZGET, BLKPBSZGET, BLKIOMIN, BLKIOOPT, BLKALIGNOFF, BLKDISCARDZEROES,
      BLKGETZONESZ, BLKGETNRZONES -> out int
ioctl BLKRAGET, BLKFRAGET, BLKGETSIZE -> out long
ioctl BLKGETSIZE64, BLKGETDISKSEQ -> out u64
ioctl HDIO_GETGEO -> out struct hd_geometry
unimplemented ioctl BLKSECTSET

struct byte_range { u64 start; u64 length }
ioctl BLKDISCARD, BLKSECDISCARD, BLKZEROOUT -> in struct byte_range

ioctl BLKPG -> struct blkpg_ioctl_arg {
    in op
    data -> struct blkpg_partition {
        in pno
        if op != BLKPG_DEL_PARTITION { in start, length }
        ignore devname, volname
    }
    ignore flags, datalen
}

ioctl BLKTRACESETUP -> in struct blk_user_trace_setup { out name }
ioctl BLKTRACESETUP2 -> in struct blk_user_trace_setup2 { out name; ignore reserved }

ioctl BLKRESETZONE, BLKOPENZONE, BLKCLOSEZONE, BLKFINISHZONE -> in struct blk_zone_range
ioctl BLKREPORTZONE -> struct blk_zone_report {
    in sector
    inout nr_zones
    out flags
    zones: out struct blk_zone[nr_zones] filled nr_zones
}
ioctl BLKREPORTZONEV2 -> struct blk_zone_report {
    in sector
    inout nr_zones, flags
    zones: out struct blk_zone[nr_zones] filled nr_zones
}

ioctl IOC_PR_REGISTER on block -> in struct pr_registration { ignore __pad }
ioctl IOC_PR_RESERVE, IOC_PR_RELEASE on block -> in struct pr_reservation
ioctl IOC_PR_PREEMPT, IOC_PR_PREEMPT_ABORT on block -> in struct pr_preempt
ioctl IOC_PR_CLEAR on block -> in struct pr_clear { ignore __pad }
ioctl IOC_PR_READ_RESERVATION on block -> out struct pr_read_reservation
ioctl IOC_PR_READ_KEYS on block -> struct pr_read_keys {
    out generation
    inout num_keys
    keys_ptr -> out u64[num_keys] filled num_keys
}
