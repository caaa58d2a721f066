# Test and measurement devices: drivers/usb/class/usbtmc.c.
include <linux/ioctl.h>
include <linux/usb/ch9.h>
include <linux/usb/tmc.h>

fd usbtmc = major == 180 && path("*/usbtmc*")

ioctl USBTMC_IOCTL_INDICATOR_PULSE, USBTMC_IOCTL_CLEAR, USBTMC_IOCTL_ABORT_BULK_OUT,
      USBTMC_IOCTL_ABORT_BULK_IN, USBTMC_IOCTL_CLEAR_OUT_HALT, USBTMC_IOCTL_CLEAR_IN_HALT,
      USBTMC_IOCTL_CANCEL_IO, USBTMC_IOCTL_CLEANUP_IO, USBTMC488_IOCTL_GOTO_LOCAL,
      USBTMC488_IOCTL_LOCAL_LOCKOUT, USBTMC488_IOCTL_TRIGGER on usbtmc
ioctl USBTMC_IOCTL_GET_TIMEOUT, USBTMC_IOCTL_API_VERSION on usbtmc -> out u32
ioctl USBTMC_IOCTL_SET_TIMEOUT, USBTMC488_IOCTL_WAIT_SRQ on usbtmc -> in u32
ioctl USBTMC_IOCTL_MSG_IN_ATTR, USBTMC_IOCTL_GET_STB, USBTMC_IOCTL_GET_SRQ_STB,
      USBTMC488_IOCTL_GET_CAPS, USBTMC488_IOCTL_READ_STB on usbtmc -> out u8
ioctl USBTMC_IOCTL_EOM_ENABLE, USBTMC_IOCTL_AUTO_ABORT,
      USBTMC488_IOCTL_REN_CONTROL on usbtmc -> in u8
ioctl USBTMC_IOCTL_CONFIG_TERMCHAR on usbtmc -> struct usbtmc_termchar {
    in term_char_enabled
    if term_char_enabled { in term_char }
}

ioctl USBTMC_IOCTL_CTRL_REQUEST on usbtmc -> struct usbtmc_ctrlrequest {
    in req
    if req.bRequestType & USB_DIR_IN {
        data -> out byte[req.wLength] filled ret
    } else {
        data -> in byte[req.wLength]
    }
}

# These tell how far they came even when they fail.
ioctl USBTMC_IOCTL_WRITE_RESULT on usbtmc -> u32 { when true { out value } }
ioctl USBTMC_IOCTL_WRITE on usbtmc -> in struct usbtmc_message {
    message -> in byte[transfer_size]
    when true { out transferred }
}
ioctl USBTMC_IOCTL_READ on usbtmc -> in struct usbtmc_message {
    when true {
        out transferred
        message -> out byte[transfer_size] filled transferred
    }
}
