# The devices under /dev/bus/usb, which libusb drives: drivers/usb/core/devio.c.
include <linux/ioctl.h>
include <linux/usb/ch9.h>
include <linux/usbdevice_fs.h>

fd usbfs = major == 189

ioctl USBDEVFS_RESET, USBDEVFS_GET_SPEED, USBDEVFS_FORBID_SUSPEND, USBDEVFS_ALLOW_SUSPEND,
      USBDEVFS_WAIT_FOR_RESUME on usbfs
ioctl USBDEVFS_RESETEP, USBDEVFS_CLEAR_HALT, USBDEVFS_SETCONFIGURATION, USBDEVFS_CLAIMINTERFACE,
      USBDEVFS_RELEASEINTERFACE, USBDEVFS_CLAIM_PORT, USBDEVFS_RELEASE_PORT,
      USBDEVFS_DROP_PRIVILEGES on usbfs -> in uint
ioctl USBDEVFS_GET_CAPABILITIES on usbfs -> out u32
ioctl USBDEVFS_SETINTERFACE on usbfs -> in struct usbdevfs_setinterface
ioctl USBDEVFS_CONNECTINFO on usbfs -> out struct usbdevfs_connectinfo
ioctl USBDEVFS_CONNINFO_EX(len) on usbfs -> out struct usbdevfs_conninfo_ex within len
ioctl USBDEVFS_GETDRIVER on usbfs -> struct usbdevfs_getdriver { in interface; .driver: out string }
ioctl USBDEVFS_DISCSIGNAL on usbfs -> struct usbdevfs_disconnectsignal { in signr; ignore context }
ioctl USBDEVFS_DISCONNECT_CLAIM on usbfs -> struct usbdevfs_disconnect_claim {
    in interface, flags
    if flags & (USBDEVFS_DISCONNECT_CLAIM_IF_DRIVER | USBDEVFS_DISCONNECT_CLAIM_EXCEPT_DRIVER) {
        .driver: in string
    }
}
ioctl USBDEVFS_ALLOC_STREAMS, USBDEVFS_FREE_STREAMS on usbfs -> struct usbdevfs_streams {
    if call.request == USBDEVFS_ALLOC_STREAMS { in num_streams }
    in num_eps
    eps: in u8[num_eps]
}

# This carries a request for the interface's driver, and copies what that request's number says.
ioctl USBDEVFS_IOCTL on usbfs -> struct usbdevfs_ioctl {
    in ifno, ioctl_code
    let length = ioctl_code >> _IOC_SIZESHIFT & _IOC_SIZEMASK
    if ioctl_code >> _IOC_DIRSHIFT & _IOC_READ { data -> shared byte[length] }
}

# They have a meaning only inside USBDEVFS_IOCTL.
unimplemented ioctl USBDEVFS_CONNECT, USBDEVFS_DISCONNECT, USBDEVFS_HUB_PORTINFO on usbfs

ioctl USBDEVFS_CONTROL on usbfs -> in struct usbdevfs_ctrltransfer {
    if bRequestType & USB_DIR_IN {
        data -> out byte[wLength] filled ret
    } else {
        data -> in byte[wLength]
    }
}
ioctl USBDEVFS_BULK on usbfs -> in struct usbdevfs_bulktransfer {
    if ep & USB_DIR_IN { data -> out byte[len] filled ret } else { data -> in byte[len] }
}

# A control transfer's buffer starts with the request, which gives the direction and the length.
shape control_transfer = in struct usb_ctrlrequest {
    if bRequestType & USB_DIR_IN {
        when false { tail: out byte[wLength] }
    } else {
        tail: in byte[wLength]
    }
}

# The kernel writes the results when the URB is reaped.
ioctl USBDEVFS_SUBMITURB on usbfs -> struct usbdevfs_urb {
    in type, endpoint, flags, buffer_length, signr
    if type == USBDEVFS_URB_TYPE_CONTROL {
        buffer -> control_transfer within buffer_length
    } else if type == USBDEVFS_URB_TYPE_ISO {
        in number_of_packets, buffer
        if !(flags & USBDEVFS_URB_ISO_ASAP) { in start_frame }
        iso_frame_desc: struct usbdevfs_iso_packet_desc[number_of_packets] { in length; ignore * }
        # The packets lie end to end, and together may be shorter than the buffer.
        if !(endpoint & USB_DIR_IN) { buffer -> in byte[view(uint, &iso_frame_desc)] }
    } else if endpoint & USB_DIR_IN {
        when false { buffer -> out byte[buffer_length] }
    } else {
        buffer -> in byte[buffer_length]
    }
    ignore *
}

# The argument is only compared with the addresses of pending URBs.
ioctl USBDEVFS_DISCARDURB on usbfs: ulong

shape finished_urb = struct usbdevfs_urb {
    out status, actual_length, error_count
    if type == USBDEVFS_URB_TYPE_CONTROL {
        if view(u8, buffer) & USB_DIR_IN {
            buffer + sizeof(struct usb_ctrlrequest) -> out byte[actual_length]
        }
    } else if type == USBDEVFS_URB_TYPE_ISO {
        iso_frame_desc: struct usbdevfs_iso_packet_desc[number_of_packets] {
            out actual_length, status
            ignore length
        }
        if endpoint & USB_DIR_IN && actual_length { new buffer -> shared byte[buffer_length] }
    } else if endpoint & USB_DIR_IN {
        new buffer -> out byte[actual_length]
    }
    ignore *
}
ioctl USBDEVFS_REAPURB, USBDEVFS_REAPURBNDELAY on usbfs -> out ptr {
    when ret == 0 { new value -> finished_urb }
}
