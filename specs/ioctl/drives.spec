# SCSI pass-through, and what programs ask of any disk to learn whether it is a CD or a floppy:
# drivers/scsi/scsi_ioctl.c, drivers/cdrom/cdrom.c and drivers/block/floppy.c.
include <linux/cdrom.h>
include <linux/fd.h>
include <scsi/sg.h>
import "../common/devices.spec"
import "../common/iovec.spec"

fd drive = block || major == 21

ioctl SG_GET_VERSION_NUM on drive -> out int

ioctl SG_IO on drive -> struct sg_io_hdr {
    in interface_id, dxfer_len, cmd_len, mx_sb_len, timeout, flags
    cmdp -> in byte[cmd_len]
    sbp -> out byte[mx_sb_len] filled sb_len_wr
    if dxfer_len {
        in dxfer_direction, iovec_count
        if dxfer_direction == SG_DXFER_TO_DEV && iovec_count {
            dxferp -> gathered(iovec_count)
        } else if dxfer_direction == SG_DXFER_TO_DEV {
            dxferp -> in byte[dxfer_len]
        } else if iovec_count {
            dxferp -> scattered(iovec_count, dxfer_len - resid)
        } else {
            dxferp -> out byte[dxfer_len] filled dxfer_len - resid
        }
    }
    out status, masked_status, msg_status, sb_len_wr, host_status, driver_status
    out resid, duration, info
    ignore pack_id, usr_ptr
}

ioctl CDROM_GET_CAPABILITY, CDROM_DISC_STATUS, CDROMEJECT, CDROMCLOSETRAY on drive
ioctl CDROM_LOCKDOOR on drive: int

# Only a changer reads the argument, a slot, and callers often omit it.
ioctl CDROM_DRIVE_STATUS, CDROM_MEDIA_CHANGED on drive

ioctl CDROM_LAST_WRITTEN on drive -> out long
ioctl CDROMMULTISESSION on drive -> out struct cdrom_multisession { in addr_format }
ioctl FDGETFDCSTAT on drive -> out struct floppy_fdc_state
