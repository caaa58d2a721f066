# The requests of the former IDE driver, as hdparm sends them: drivers/ata/libata-scsi.c.
include <linux/hdreg.h>
import "../ioctl/drives.spec"

const SECTOR = 512

ioctl HDIO_GET_32BIT on drive -> out ulong
ioctl HDIO_SET_32BIT on drive: int
ioctl HDIO_GET_IDENTITY on drive -> out byte[SECTOR]

# The drive's registers come back in the same bytes, even after a failure.
struct drive_command { u8 command; u8 sector_number; u8 feature; u8 sector_count }
ioctl HDIO_DRIVE_CMD on drive -> in struct drive_command {
    when true { out command, sector_number, feature }
    in command, sector_number, feature
    tail: out byte[sector_count * SECTOR]
}
ioctl HDIO_DRIVE_TASK on drive -> inout u8[7]

unimplemented ioctl HDIO_GET_UNMASKINTR, HDIO_GET_MULTCOUNT, HDIO_GET_QDMA, HDIO_SET_XFER,
                    HDIO_OBSOLETE_IDENTITY, HDIO_GET_KEEPSETTINGS, HDIO_GET_NOWERR, HDIO_GET_DMA,
                    HDIO_GET_NICE, HDIO_GET_WCACHE, HDIO_GET_ACOUSTIC, HDIO_GET_ADDRESS,
                    HDIO_GET_BUSSTATE, HDIO_TRISTATE_HWIF, HDIO_DRIVE_RESET, HDIO_SET_MULTCOUNT,
                    HDIO_SET_UNMASKINTR, HDIO_SET_KEEPSETTINGS, HDIO_SET_NOWERR, HDIO_SET_DMA,
                    HDIO_SET_PIO_MODE, HDIO_SCAN_HWIF, HDIO_UNREGISTER_HWIF, HDIO_SET_NICE,
                    HDIO_SET_WCACHE, HDIO_SET_ACOUSTIC, HDIO_SET_BUSSTATE, HDIO_SET_QDMA,
                    HDIO_SET_ADDRESS on drive
