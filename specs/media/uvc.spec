# The extension units of USB cameras: drivers/media/usb/uvc/uvc_v4l2.c and uvc_ctrl.c.
include <linux/usb/video.h>
include <linux/uvcvideo.h>
include <linux/videodev2.h>
import "../ioctl/v4l2-device.spec"

ioctl UVCIOC_CTRL_QUERY on v4l2 -> in struct uvc_xu_control_query {
    if query == UVC_SET_CUR { data -> in byte[size] } else { data -> out byte[size] }
}

# A control that V4L2 knows needs no name.
ioctl UVCIOC_CTRL_MAP on v4l2 -> struct uvc_xu_control_mapping {
    in id, entity, selector, size, offset, v4l2_type, data_type
    if v4l2_type == V4L2_CTRL_TYPE_MENU {
        in menu_count
        menu_info -> struct uvc_menu_info[menu_count] { in .value; ignore name }
    }
    shared name
    ignore reserved
}
