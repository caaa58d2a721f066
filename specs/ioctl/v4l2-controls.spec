# V4L2 controls: drivers/media/v4l2-core/v4l2-ctrls-api.c.
include <linux/videodev2.h>
import "v4l2-device.spec"

ioctl VIDIOC_QUERYCTRL on v4l2 -> out struct v4l2_queryctrl { in id }
ioctl VIDIOC_QUERY_EXT_CTRL on v4l2 -> out struct v4l2_query_ext_ctrl { in id }
ioctl VIDIOC_QUERYMENU on v4l2 -> out struct v4l2_querymenu { in id, .index }
ioctl VIDIOC_G_CTRL on v4l2 -> struct v4l2_control { in id; out .value }
ioctl VIDIOC_S_CTRL on v4l2 -> struct v4l2_control { in id; inout .value }

# Only the driver knows which controls hold a pointer, and it reads no other's size. So a size is
# believed only if it is neither that of a number nor too large for any control.
const has_payload(size) = size > sizeof(s64) && size < 1 << 24

ioctl VIDIOC_G_EXT_CTRLS on v4l2 -> struct v4l2_ext_controls {
    in which, count
    if which == V4L2_CTRL_WHICH_REQUEST_VAL { in request_fd }
    when ret != -ENOTTY { out error_idx }
    controls -> struct v4l2_ext_control[count] {
        in id
        if has_payload(old size) {
            # A string is written only through its NUL.
            .ptr -> shared byte[old size] filled new size
        } else {
            out value64
        }
        when ret == -ENOSPC { out size }
        ignore reserved2
    }
    ignore reserved
}

# A payload may be a string, or a struct with holes, so it is checked up to its first zero byte.
ioctl VIDIOC_S_EXT_CTRLS, VIDIOC_TRY_EXT_CTRLS on v4l2 -> struct v4l2_ext_controls {
    in which, count
    if which == V4L2_CTRL_WHICH_REQUEST_VAL { in request_fd }
    when ret != -ENOTTY { out error_idx }
    controls -> struct v4l2_ext_control[count] {
        in id
        if has_payload(size) { .ptr -> in string[size] } else { inout .value }
        ignore size, reserved2
    }
    ignore reserved
}
