#include "devices.h"

#include <limits.h>
#include <linux/cdrom.h>
#include <linux/fd.h>
#include <linux/fs.h>
#include <linux/hdreg.h>
#include <linux/nbd.h>
#include <linux/nvme_ioctl.h>
#include <scsi/scsi.h>
#include <scsi/scsi_ioctl.h>
#include <scsi/sg.h>

#define SECTOR 512
#define NVME_WRITE 1
#define NVME_READ 2
#define NVME_IDENTIFY 6

#define COMMAND(code, buffer, length)                                          \
    CLEAR(*it), it->opcode = (code), it->nsid = 1, it->addr = ADDRESS(buffer), \
                it->data_len = (length)

static void nvme(int controller, int disk)
{
    ASK(disk, NVME_IOCTL_ID, 0);
    WITH(controller, NVME_IOCTL_ADMIN_CMD, struct nvme_passthru_cmd,
         COMMAND(NVME_IDENTIFY, fresh(4096), 4096));
    WITH(controller, NVME_IOCTL_ADMIN64_CMD, struct nvme_passthru_cmd64,
         COMMAND(NVME_IDENTIFY, fresh(4096), 4096));
    WITH(disk, NVME_IOCTL_IO64_CMD, struct nvme_passthru_cmd64,
         COMMAND(NVME_READ, fresh(SECTOR), SECTOR));
    struct iovec halves[] = {{fresh(SECTOR / 2), SECTOR / 2}, {fresh(SECTOR / 2), SECTOR / 2}};
    WITH(disk, NVME_IOCTL_IO64_CMD_VEC, struct nvme_passthru_cmd64, COMMAND(NVME_READ, halves, 2));
    uint8_t *data = zeros(2 * SECTOR);
    struct nvme_passthru_cmd *command =
        WITH(disk, NVME_IOCTL_IO_CMD, struct nvme_passthru_cmd, COMMAND(NVME_WRITE, data, SECTOR));
    READS(disk, NVME_IOCTL_IO_CMD, command, data[SECTOR - 1]);
    struct nvme_user_io *io =
        WITH(disk, NVME_IOCTL_SUBMIT_IO, struct nvme_user_io, CLEAR(*it), it->opcode = NVME_WRITE,
             it->nblocks = 1, it->addr = ADDRESS(data));
    READS(disk, NVME_IOCTL_SUBMIT_IO, io, data[2 * SECTOR - 1]);
    GET(disk, FS_IOC_GETLBMD_CAP, struct logical_block_metadata_cap);
    ASK(controller, NVME_IOCTL_RESCAN, 0);
    ASK(controller, NVME_IOCTL_RESET, 0);
}

static void scsi(int fd)
{
    GET(fd, SG_GET_VERSION_NUM, int);
    GET(fd, SG_EMULATED_HOST, int);
    GET(fd, SG_GET_LOW_DMA, int);
    GET(fd, SG_GET_PACK_ID, int);
    GET(fd, SG_GET_NUM_WAITING, int);
    GET(fd, SG_GET_SG_TABLESIZE, int);
    GET(fd, BLKSECTGET, int);
    GET(fd, SCSI_IOCTL_GET_BUS_NUMBER, int);
    GET(fd, SCSI_IOCTL_GET_IDLUN, uint64_t);
    GET(fd, SG_GET_SCSI_ID, struct sg_scsi_id);
    ASK(fd, SG_GET_REQUEST_TABLE, fresh(SG_MAX_QUEUE * sizeof(struct sg_req_info)));
    WITH_TAIL(fd, SCSI_IOCTL_PROBE_HOST, int, 60, *it = 64);
    ASK(fd, SG_SET_RESERVED_SIZE, GET(fd, SG_GET_RESERVED_SIZE, int));
    ASK(fd, SG_SET_COMMAND_Q, GET(fd, SG_GET_COMMAND_Q, int));
    ASK(fd, SG_SET_KEEP_ORPHAN, GET(fd, SG_GET_KEEP_ORPHAN, int));
    SET(fd, SG_SET_TIMEOUT, int, ASK(fd, SG_GET_TIMEOUT, 0));
    SET(fd, SG_SET_FORCE_PACK_ID, int, 0);
    SET(fd, SG_NEXT_CMD_LEN, int, 0);
    SET(fd, SG_SET_DEBUG, int, 0);
    SET(fd, SG_SCSI_RESET, int, SG_SCSI_RESET_NOTHING);
    ASK(fd, SG_SET_FORCE_LOW_DMA, 0);
    ASK(fd, SCSI_IOCTL_DOORLOCK, 0);
    ASK(fd, SCSI_IOCTL_DOORUNLOCK, 0);
    uint8_t inquiry[6] = {INQUIRY, [4] = 36};
    WITH(fd, SG_IO, struct sg_io_hdr, CLEAR(*it), it->interface_id = 'S', it->cmdp = inquiry,
         it->cmd_len = sizeof inquiry, it->dxfer_direction = SG_DXFER_FROM_DEV,
         it->dxferp = fresh(36), it->dxfer_len = 36);
}

static void ata(int fd)
{
    ASK(fd, HDIO_SET_32BIT, *GET(fd, HDIO_GET_32BIT, long));
    ASK(fd, HDIO_GET_IDENTITY, fresh(SECTOR));
    WITH_TAIL(fd, HDIO_DRIVE_CMD, uint8_t, 3 + SECTOR, it[0] = WIN_IDENTIFY, it[1] = it[3] = 1,
              it[2] = 0);
    WITH_TAIL(fd, HDIO_DRIVE_TASK, uint8_t, 6, memset(it, 0, 7), it[0] = WIN_CHECKPOWERMODE1);
}

static void cdrom(int fd)
{
    ASK(fd, CDROM_GET_CAPABILITY, 0);
    ASK(fd, CDROM_DRIVE_STATUS, CDSL_CURRENT);
    ASK(fd, CDROM_MEDIA_CHANGED, CDSL_CURRENT);
    ASK(fd, CDROM_DISC_STATUS, 0);
    ASK(fd, CDROM_CHANGER_NSLOTS, 0);
    ASK(fd, CDROM_SET_OPTIONS, CDO_USE_FFLAGS);
    ASK(fd, CDROM_CLEAR_OPTIONS, CDO_CHECK_TYPE);
    ASK(fd, CDROM_DEBUG, 0);
    ASK(fd, CDROM_LOCKDOOR, 0);
    ASK(fd, CDROMEJECT_SW, 0);
    ASK(fd, CDROMSTART, 0);
    GET(fd, CDROM_LAST_WRITTEN, long);
    GET(fd, CDROM_NEXT_WRITABLE, long);
    GET(fd, CDROMREADTOCHDR, struct cdrom_tochdr);
    struct cdrom_tocentry *entry = WITH(fd, CDROMREADTOCENTRY, struct cdrom_tocentry,
                                        it->cdte_track = 1, it->cdte_format = CDROM_LBA);
    READS(fd, CDROMREADTOCENTRY, entry, entry->cdte_track);
    WITH(fd, CDROMMULTISESSION, struct cdrom_multisession, it->addr_format = CDROM_LBA);
    WITH(fd, CDROM_TIMED_MEDIA_CHANGE, struct cdrom_timed_media_change_info,
         it->last_media_change = 0);
    WITH_TAIL(fd, CDROMREADMODE1, uint8_t, CD_FRAMESIZE - 1, it[0] = it[2] = 0, it[1] = 2);
    WITH_TAIL(fd, CDROMREADRAW, uint8_t, CD_FRAMESIZE_RAW - 1, it[0] = it[2] = 0, it[1] = 2);
    WITH(fd, CDROM_SEND_PACKET, struct cdrom_generic_command, CLEAR(it->cmd),
         it->cmd[0] = GPCMD_INQUIRY, it->buflen = it->cmd[4] = 36, it->buffer = fresh(36),
         it->data_direction = CGC_DATA_READ, it->timeout = 3000, it->sense = NULL);
    ASK(fd, CDROMSTOP, 0);
}

static void floppy(int fd)
{
    struct floppy_struct *geometry = GET(fd, FDGETPRM, struct floppy_struct);
    ASK(fd, FDSETPRM, geometry);
    ASK(fd, FDDEFPRM, geometry);
    READS(fd, FDDEFPRM, geometry, geometry->fmt_gap);
    ASK(fd, FDSETMAXERRS, GET(fd, FDGETMAXERRS, struct floppy_max_errors));
    ASK(fd, FDSETDRVPRM, GET(fd, FDGETDRVPRM, struct floppy_drive_params));
    GET(fd, FDGETDRVTYP, floppy_drive_name);
    GET(fd, FDGETDRVSTAT, struct floppy_drive_struct);
    GET(fd, FDPOLLDRVSTAT, struct floppy_drive_struct);
    GET(fd, FDGETFDCSTAT, struct floppy_fdc_state);
    GET(fd, FDWERRORGET, struct floppy_write_errors);
    ASK(fd, FDWERRORCLR, 0);
    ASK(fd, FDMSGON, 0);
    ASK(fd, FDMSGOFF, 0);
    ASK(fd, FDSETEMSGTRESH, 2);
    ASK(fd, FDFMTEND, 0);
    ASK(fd, FDFLUSH, 0);
    ASK(fd, FDRESET, FD_RESET_IF_NEEDED);
    ASK(fd, FDTWADDLE, 0);
    ASK(fd, FDCLRPRM, 0);
}

static void network_block_device(int fd)
{
    int ends[2];
    NEED(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    ASK(fd, NBD_SET_SOCK, ends[0]);
    ASK(fd, NBD_SET_BLKSIZE, SECTOR);
    ASK(fd, NBD_SET_SIZE, SECTOR);
    ASK(fd, NBD_SET_SIZE_BLOCKS, 0);
    ASK(fd, NBD_SET_TIMEOUT, 1);
    ASK(fd, NBD_SET_FLAGS, 0);
    ASK(fd, NBD_CLEAR_QUE, 0);
    ASK(fd, NBD_PRINT_DEBUG, 0);
    ASK(fd, NBD_DISCONNECT, 0);
    ASK(fd, NBD_CLEAR_SOCK, 0);
}

int main(void)
{
    nvme(open_device("/dev/nvme0"), open_device("/dev/nvme0n1"));
    ata(open_device("/dev/sda"));
    scsi(open_device("/dev/sg0"));
    cdrom(open_with("/dev/sr0", O_RDONLY | O_NONBLOCK));
    floppy(open_device("/dev/fd0"));
    network_block_device(open_device("/dev/nbd0"));
}
