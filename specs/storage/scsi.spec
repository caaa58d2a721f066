# SCSI devices, through their own nodes or the generic ones: drivers/scsi/scsi_ioctl.c and sg.c.
include <linux/fs.h>
include <scsi/scsi.h>
include <scsi/scsi_ioctl.h>
include <scsi/sg.h>
import "../common/iovec.spec"
import "../ioctl/drives.spec"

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

ioctl SG_GET_VERSION_NUM, SG_GET_RESERVED_SIZE, SG_EMULATED_HOST,
      SCSI_IOCTL_GET_BUS_NUMBER on drive -> out int
ioctl SG_SET_TIMEOUT, SG_SET_RESERVED_SIZE, SG_SCSI_RESET on drive -> in int
ioctl SG_GET_TIMEOUT, SCSI_IOCTL_DOORLOCK, SCSI_IOCTL_DOORUNLOCK, SCSI_IOCTL_START_UNIT,
      SCSI_IOCTL_STOP_UNIT on drive
ioctl SCSI_IOCTL_GET_IDLUN on drive -> out int[2]

# The buffer starts with its own length, which the name then overwrites.
ioctl SCSI_IOCTL_PROBE_HOST on drive -> uint { in value; &value -> shared byte[value] }

# The name has no NUL.
const SCSI_IOCTL_GET_PCI = 0x5387
ioctl SCSI_IOCTL_GET_PCI on drive -> shared byte[20]

ioctl SG_GET_LOW_DMA, SG_GET_PACK_ID, SG_GET_NUM_WAITING, SG_GET_SG_TABLESIZE, SG_GET_COMMAND_Q,
      SG_GET_KEEP_ORPHAN on scsi_generic -> out int
ioctl SG_SET_FORCE_PACK_ID, SG_SET_COMMAND_Q, SG_SET_KEEP_ORPHAN, SG_NEXT_CMD_LEN,
      SG_SET_DEBUG on scsi_generic -> in int
ioctl SG_SET_FORCE_LOW_DMA on scsi_generic
ioctl SG_GET_SCSI_ID on scsi_generic -> out struct sg_scsi_id
ioctl SG_GET_REQUEST_TABLE on scsi_generic -> out struct sg_req_info[SG_MAX_QUEUE]

# A block device gives a short.
ioctl BLKSECTGET on scsi_generic -> out int
