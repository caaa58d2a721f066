# V4L2 controls: drivers/media/v4l2-core/v4l2-ctrls-api.c.
include <linux/videodev2.h>
import "v4l2-device.spec"

ioctl VIDIOC_QUERYCTRL on v4l2 -> out struct v4l2_queryctrl { in id }
ioctl VIDIOC_QUERY_EXT_CTRL on v4l2 -> out struct v4l2_query_ext_ctrl { in id }
ioctl VIDIOC_QUERYMENU on v4l2 -> out struct v4l2_querymenu { in id, .index }
ioctl VIDIOC_G_CTRL on v4l2 -> struct v4l2_control { in id; out .value }

# A button has no value. Where the device does not describe a control, its value is not checked.
const has_value(type) = type && type != V4L2_CTRL_TYPE_BUTTON && type != V4L2_CTRL_TYPE_CTRL_CLASS
ioctl VIDIOC_S_CTRL on v4l2 -> struct v4l2_control {
    in id
    if has_value(control_type(id)) { in .value }
    out .value
}

# Only the device knows which controls hold a pointer, and it reads no other's size.
ioctl VIDIOC_G_EXT_CTRLS on v4l2 -> struct v4l2_ext_controls {
    in which, count
    if which == V4L2_CTRL_WHICH_REQUEST_VAL { in request_fd }
    when ret != -ENOTTY { out error_idx }
    controls -> struct v4l2_ext_control[count] {
        in id
        let most = control_payload(id)
        if !most {
            out value64
        } else if control_type(id) == V4L2_CTRL_TYPE_STRING {
            in size
            .ptr -> out string[min(old size, most)]
        } else {
            in size
            .ptr -> out byte[min(old size, most)] filled new size
        }
        when ret == -ENOSPC { out size }
        ignore reserved2
    }
    ignore reserved
}

# A codec's struct has reserved fields that the kernel clears, so like a string it is checked up to
# its first zero byte.
const FIRST_CODEC_TYPE = V4L2_CTRL_TYPE_HDR10_CLL_INFO
const holds_only_numbers(type) = type != V4L2_CTRL_TYPE_STRING && type < FIRST_CODEC_TYPE
ioctl VIDIOC_S_EXT_CTRLS, VIDIOC_TRY_EXT_CTRLS on v4l2 -> struct v4l2_ext_controls {
    in which, count
    if which == V4L2_CTRL_WHICH_REQUEST_VAL { in request_fd }
    when ret != -ENOTTY { out error_idx }
    controls -> struct v4l2_ext_control[count] {
        in id
        let type = control_type(id)
        let most = control_payload(id)
        if most && holds_only_numbers(type) {
            in size
            .ptr -> in byte[min(size, most)]
        } else if most {
            in size
            .ptr -> in string[min(size, most)]
        } else if type == V4L2_CTRL_TYPE_INTEGER64 {
            inout value64
        } else if has_value(type) {
            inout .value
        }
        ignore reserved2
    }
    ignore reserved
}
