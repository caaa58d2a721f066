# V4L2 sub-devices: drivers/media/v4l2-core/v4l2-subdev.c. Their requests for standards, timings
# and EDIDs have the numbers of the video device's.
#
# `stream`, and an interval's `which`, are read only after VIDIOC_SUBDEV_S_CLIENT_CAP, which cannot
# be seen from here.
include <linux/v4l2-subdev.h>
import "v4l2-device.spec"

ioctl VIDIOC_SUBDEV_QUERYCAP on v4l2 -> out struct v4l2_subdev_capability

ioctl VIDIOC_SUBDEV_ENUM_MBUS_CODE on v4l2 -> out struct v4l2_subdev_mbus_code_enum {
    in which, pad, .index
}
ioctl VIDIOC_SUBDEV_ENUM_FRAME_SIZE on v4l2 -> out struct v4l2_subdev_frame_size_enum {
    in which, pad, .index, code
}
ioctl VIDIOC_SUBDEV_ENUM_FRAME_INTERVAL on v4l2 -> out struct v4l2_subdev_frame_interval_enum {
    in which, pad, .index, code, width, height
}

ioctl VIDIOC_SUBDEV_G_FMT on v4l2 -> out struct v4l2_subdev_format { in which, pad }
ioctl VIDIOC_SUBDEV_S_FMT on v4l2 -> out struct v4l2_subdev_format {
    in which, pad, format.width, format.height, format.code
}
ioctl VIDIOC_SUBDEV_G_FRAME_INTERVAL on v4l2 -> out struct v4l2_subdev_frame_interval { in pad }
ioctl VIDIOC_SUBDEV_S_FRAME_INTERVAL on v4l2 -> out struct v4l2_subdev_frame_interval {
    in pad, interval
}
ioctl VIDIOC_SUBDEV_G_CROP on v4l2 -> out struct v4l2_subdev_crop { in which, pad }
ioctl VIDIOC_SUBDEV_S_CROP on v4l2 -> out struct v4l2_subdev_crop { in which, pad, rect }
ioctl VIDIOC_SUBDEV_G_SELECTION on v4l2 -> out struct v4l2_subdev_selection {
    in which, pad, target
}
ioctl VIDIOC_SUBDEV_S_SELECTION on v4l2 -> out struct v4l2_subdev_selection {
    in which, pad, target, flags, r
}

ioctl VIDIOC_SUBDEV_G_CLIENT_CAP on v4l2 -> out struct v4l2_subdev_client_capability
ioctl VIDIOC_SUBDEV_S_CLIENT_CAP on v4l2 -> inout struct v4l2_subdev_client_capability
ioctl VIDIOC_SUBDEV_G_ROUTING on v4l2 -> out struct v4l2_subdev_routing {
    in which, len_routes
    routes -> out struct v4l2_subdev_route[len_routes] filled num_routes
}
ioctl VIDIOC_SUBDEV_S_ROUTING on v4l2 -> out struct v4l2_subdev_routing {
    in which, len_routes
    inout num_routes
    routes -> in struct v4l2_subdev_route[num_routes] { ignore reserved }
    routes -> out struct v4l2_subdev_route[len_routes] filled num_routes
}
