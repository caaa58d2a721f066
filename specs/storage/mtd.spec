# Raw flash memory: drivers/mtd/mtdchar.c.
include <stddef.h>
include <linux/blkpg.h>
include <mtd/mtd-abi.h>

fd mtd = major == 90

ioctl MEMGETINFO on mtd -> out struct mtd_info_user
ioctl MEMGETREGIONCOUNT, OTPGETREGIONCOUNT on mtd -> out int
ioctl MEMGETREGIONINFO on mtd -> struct region_info_user { in regionindex; out * }
ioctl MEMGETOOBSEL on mtd -> out struct nand_oobinfo
ioctl ECCGETLAYOUT on mtd -> out struct nand_ecclayout_user
ioctl ECCGETSTATS on mtd -> out struct mtd_ecc_stats
ioctl MTDFILEMODE on mtd: int

ioctl MEMERASE, MEMLOCK, MEMUNLOCK, MEMISLOCKED on mtd -> in struct erase_info_user
ioctl MEMERASE64 on mtd -> in struct erase_info_user64
ioctl MEMGETBADBLOCK, MEMSETBADBLOCK on mtd -> in s64

ioctl OTPSELECT on mtd -> in int
ioctl OTPGETREGIONINFO on mtd -> out struct otp_info[answer(OTPGETREGIONCOUNT)]
ioctl OTPLOCK, OTPERASE on mtd -> in struct otp_info { ignore locked }

ioctl MEMWRITEOOB on mtd -> struct mtd_oob_buf { in start; inout length; .ptr -> in byte[length] }
ioctl MEMWRITEOOB64 on mtd -> struct mtd_oob_buf64 {
    in start
    inout length
    usr_ptr -> in byte[length]
    ignore pad
}

# The older request returns its length in `start`.
ioctl MEMREADOOB on mtd -> struct mtd_oob_buf {
    inout start
    in length
    .ptr -> out byte[length] filled start
}
ioctl MEMREADOOB64 on mtd -> struct mtd_oob_buf64 {
    in start
    inout length
    usr_ptr -> out byte[length] filled length
    ignore pad
}

ioctl MEMWRITE on mtd -> struct mtd_write_req {
    in start, mode, usr_data, usr_oob
    if usr_data { in len; usr_data -> in byte[len] }
    if usr_oob { in ooblen; usr_oob -> in byte[ooblen] }
    ignore padding
}

# The data arrives even if bits had flipped in it.
ioctl MEMREAD on mtd -> struct mtd_read_req {
    in mode, usr_data, usr_oob
    when ret == 0 || ret == -EUCLEAN || ret == -EBADMSG {
        inout start
        if usr_data { inout len; usr_data -> out byte[len] filled len }
        if usr_oob { inout ooblen; usr_oob -> out byte[ooblen] filled ooblen }
        out ecc_stats
    }
    ignore padding
}

# Unlike a disk's partition, a new one here has a name and no number.
ioctl BLKPG on mtd -> struct blkpg_ioctl_arg {
    in op
    data -> struct blkpg_partition {
        if op == BLKPG_ADD_PARTITION { in start, length; devname: in string } else { in pno }
        ignore volname
    }
    ignore flags, datalen
}
