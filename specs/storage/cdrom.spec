# CD and DVD drives: drivers/cdrom/cdrom.c, and drivers/scsi/sr_ioctl.c and scsi_ioctl.c.
include <linux/cdrom.h>
import "../ioctl/drives.spec"

ioctl CDROM_GET_CAPABILITY, CDROM_DISC_STATUS, CDROM_CHANGER_NSLOTS, CDROMEJECT, CDROMCLOSETRAY,
      CDROMRESET, CDROMSTART, CDROMSTOP, CDROMPAUSE, CDROMRESUME on drive
ioctl CDROM_LOCKDOOR, CDROMEJECT_SW, CDROM_SET_OPTIONS, CDROM_CLEAR_OPTIONS, CDROM_SELECT_SPEED,
      CDROM_SELECT_DISC, CDROM_DEBUG on drive: int

# Only a changer reads the argument, a slot, and callers often omit it.
ioctl CDROM_DRIVE_STATUS, CDROM_MEDIA_CHANGED on drive

unimplemented ioctl CDROMREADALL, CDROMREADCOOKED, CDROMSEEK, CDROMGETSPINDOWN,
                    CDROMSETSPINDOWN on drive

ioctl CDROM_TIMED_MEDIA_CHANGE on drive -> struct cdrom_timed_media_change_info {
    inout last_media_change
    out media_flags
}
ioctl CDROM_LAST_WRITTEN, CDROM_NEXT_WRITABLE on drive -> out long
ioctl CDROM_GET_MCN on drive -> out struct cdrom_mcn
ioctl CDROMMULTISESSION on drive -> out struct cdrom_multisession { in addr_format }
ioctl CDROMREADTOCHDR on drive -> out struct cdrom_tochdr
ioctl CDROMREADTOCENTRY on drive -> out struct cdrom_tocentry { in cdte_track, cdte_format }
ioctl CDROMSUBCHNL on drive -> shared struct cdrom_subchnl { in cdsc_format }

ioctl CDROMPLAYMSF on drive -> in struct cdrom_msf
ioctl CDROMPLAYTRKIND on drive -> in struct cdrom_ti
ioctl CDROMPLAYBLK on drive -> in struct cdrom_blk
ioctl CDROMVOLREAD on drive -> out struct cdrom_volctrl

# A stereo drive masks the other two channels out.
ioctl CDROMVOLCTRL on drive -> struct cdrom_volctrl { in channel0, channel1; ignore * }

# The sector overwrites its own address.
fragment sector(address, length) {
    address -> struct cdrom_msf { in cdmsf_min0, cdmsf_sec0, cdmsf_frame0; ignore * }
    address -> out byte[length]
}
ioctl CDROMREADRAW on drive { in arg; use sector(arg, CD_FRAMESIZE_RAW) }
ioctl CDROMREADMODE1 on drive { in arg; use sector(arg, CD_FRAMESIZE) }
ioctl CDROMREADMODE2 on drive { in arg; use sector(arg, CD_FRAMESIZE_RAW0) }
ioctl CDROMREADAUDIO on drive -> struct cdrom_read_audio {
    in addr_format, nframes
    if addr_format == CDROM_MSF { in addr.msf } else { in addr.lba }
    buf -> out byte[nframes * CD_FRAMESIZE_RAW]
}

# buflen becomes the number of bytes that were not moved. Sense data comes with a failure.
ioctl CDROM_SEND_PACKET on drive -> struct cdrom_generic_command {
    in cmd, data_direction
    inout buflen, timeout
    if data_direction == CGC_DATA_WRITE { buffer -> in byte[buflen] }
    if data_direction == CGC_DATA_READ { buffer -> shared byte[buflen] }
    when true { sense -> shared struct request_sense }
    out stat
    ignore *
}

# A session's number is in a bit-field, and is not checked.
ioctl DVD_READ_STRUCT on drive -> u8 {
    in value
    self: shared dvd_struct
    if value == DVD_STRUCT_PHYSICAL || value == DVD_STRUCT_COPYRIGHT {
        self: struct dvd_copyright { in layer_num; ignore * }
    }
}
ioctl DVD_AUTH on drive -> u8 {
    in value
    self: shared dvd_authinfo
    switch value {
        case DVD_HOST_SEND_CHALLENGE { self: struct dvd_host_send_challenge { in chal; ignore * } }
        case DVD_HOST_SEND_KEY2 { self: struct dvd_send_key { in key; ignore * } }
        case DVD_LU_SEND_TITLE_KEY { self: struct dvd_lu_send_title_key { in lba; ignore * } }
        case DVD_HOST_SEND_RPC_STATE { self: in struct dvd_host_send_rpcstate }
    }
}
