/* usage: usb STICK KEYBOARD ROOT-HUB */
#include "devices.h"

#include <linux/usb/ch9.h>
#include <linux/usbdevice_fs.h>

#define STICK_IN 0x81
#define STICK_OUT 0x02
#define KEYBOARD_IN 0x81
#define TIME_LIMIT 30000

static struct usbdevfs_urb *submit(int fd, int type, int endpoint, void *buffer, int length)
{
    return WITH(fd, USBDEVFS_SUBMITURB, struct usbdevfs_urb, it->type = type,
                it->endpoint = endpoint, it->flags = it->signr = 0, it->buffer = buffer,
                it->buffer_length = length);
}

static void descriptors(int fd)
{
    struct usbdevfs_ctrltransfer *transfer =
        WITH(fd, USBDEVFS_CONTROL, struct usbdevfs_ctrltransfer, it->bRequestType = USB_DIR_IN,
             it->bRequest = USB_REQ_GET_DESCRIPTOR, it->wValue = USB_DT_DEVICE << 8, it->wIndex = 0,
             it->wLength = 64, it->timeout = TIME_LIMIT, it->data = fresh(64));
    READS(fd, USBDEVFS_CONTROL, transfer, transfer->wIndex);

    struct usb_ctrlrequest *request = NEW_WITH_TAIL(struct usb_ctrlrequest, 64);
    *request =
        (struct usb_ctrlrequest){USB_DIR_IN, USB_REQ_GET_DESCRIPTOR, USB_DT_DEVICE << 8, 0, 64};
    struct usbdevfs_urb *urb =
        submit(fd, USBDEVFS_URB_TYPE_CONTROL, 0, request, sizeof *request + 64);
    CHECK(*GET(fd, USBDEVFS_REAPURB, void *) == urb);
    SILENT(emit(request + 1, urb->actual_length));
    REPORTED(emit((char *)(request + 1) + urb->actual_length, 8));
}

static void inquiry(int fd)
{
    uint8_t command[31] = {
        'U', 'S', 'B', 'C', [8] = 36, [12] = USB_DIR_IN, [14] = 6, 0x12, [19] = 36};
    struct usbdevfs_bulktransfer bulk = {STICK_OUT, sizeof command, TIME_LIMIT, command};
    READS(fd, USBDEVFS_BULK, &bulk, command[30]);

    /* The second reply changes nothing, so only the spec can define it. */
    char *reply = fresh(36);
    for (int round = 0; round < 2; round++) {
        if (round)
            ASK(fd, USBDEVFS_BULK, &bulk);
        DEFCHECK_MAKE_MEM_UNDEFINED(reply, 36);
        submit(fd, USBDEVFS_URB_TYPE_BULK, STICK_IN, reply, 36);
        GET(fd, USBDEVFS_REAPURB, void *);
        SILENT(emit(reply, 36));
        SET(fd, USBDEVFS_BULK, struct usbdevfs_bulktransfer,
            ((struct usbdevfs_bulktransfer){STICK_IN, 13, TIME_LIMIT, fresh(13)}));
    }
}

static void stick(int fd)
{
    GET(fd, USBDEVFS_GET_CAPABILITIES, uint32_t);
    GET(fd, USBDEVFS_CONNECTINFO, struct usbdevfs_connectinfo);
    GET(fd, USBDEVFS_CONNINFO_EX(sizeof(struct usbdevfs_conninfo_ex)), struct usbdevfs_conninfo_ex);
    GET(fd, USBDEVFS_CONNINFO_EX(8), uint64_t);
    ASK(fd, USBDEVFS_GET_SPEED, 0);
    ASK(fd, USBDEVFS_RESET, 0);
    SET(fd, USBDEVFS_SETCONFIGURATION, int, 1);
    WITH(fd, USBDEVFS_DISCSIGNAL, struct usbdevfs_disconnectsignal, it->signr = 0);
    SET(fd, USBDEVFS_CLAIMINTERFACE, int, 0);
    WITH(fd, USBDEVFS_GETDRIVER, struct usbdevfs_getdriver, it->interface = 0);
    WITH(fd, USBDEVFS_SETINTERFACE, struct usbdevfs_setinterface,
         it->interface = it->altsetting = 0);
    descriptors(fd);
    inquiry(fd);
    SET(fd, USBDEVFS_CLEAR_HALT, int, STICK_IN);
    SET(fd, USBDEVFS_RESETEP, int, STICK_IN);
    SET(fd, USBDEVFS_RELEASEINTERFACE, int, 0);
    ASK(fd, USBDEVFS_ALLOW_SUSPEND, 0);
    ASK(fd, USBDEVFS_FORBID_SUSPEND, 0);
    SET(fd, USBDEVFS_DROP_PRIVILEGES, int, 0);
}

static void keyboard(int fd)
{
    WITH(fd, USBDEVFS_DISCONNECT_CLAIM, struct usbdevfs_disconnect_claim,
         it->interface = it->flags = 0);
    ASK(fd, USBDEVFS_DISCARDURB, submit(fd, USBDEVFS_URB_TYPE_INTERRUPT, KEYBOARD_IN, fresh(8), 8));
    GET(fd, USBDEVFS_REAPURBNDELAY, void *);
}

static void hub(int fd)
{
    WITH(fd, USBDEVFS_IOCTL, struct usbdevfs_ioctl, it->ifno = 0,
         it->ioctl_code = USBDEVFS_HUB_PORTINFO, it->data = NEW(struct usbdevfs_hub_portinfo));
    SET(fd, USBDEVFS_CLAIM_PORT, int, 4);
    SET(fd, USBDEVFS_RELEASE_PORT, int, 4);
}

int main(int count, char **paths)
{
    NEED(count == 4);
    stick(open_device(paths[1]));
    keyboard(open_device(paths[2]));
    hub(open_device(paths[3]));
}
