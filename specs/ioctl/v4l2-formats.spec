# V4L2 image formats, cropping and overlays: drivers/media/v4l2-core/v4l2-ioctl.c.
include <linux/videodev2.h>
import "v4l2-device.spec"

# Only a device that the media controller configures reads mbus_code.
ioctl VIDIOC_ENUM_FMT on v4l2 -> out struct v4l2_fmtdesc { in .index, type }
ioctl VIDIOC_ENUM_FRAMESIZES on v4l2 -> out struct v4l2_frmsizeenum { in .index, pixel_format }
ioctl VIDIOC_ENUM_FRAMEINTERVALS on v4l2 -> out struct v4l2_frmivalenum {
    in .index, pixel_format, width, height
}
ioctl VIDIOC_G_SLICED_VBI_CAP on v4l2 -> out struct v4l2_sliced_vbi_cap { in type }

const is_overlay(type) =
    type == V4L2_BUF_TYPE_VIDEO_OVERLAY || type == V4L2_BUF_TYPE_VIDEO_OUTPUT_OVERLAY

ioctl VIDIOC_G_FMT on v4l2 -> out struct v4l2_format {
    in type
    if is_overlay(type) {
        fmt.win {
            inout clipcount
            clips -> out struct v4l2_clip[clipcount] filled clipcount
            ignore *
        }
    }
}

# Line and image sizes and colorimetry are wishes, which many drivers overwrite unread.
ioctl VIDIOC_S_FMT, VIDIOC_TRY_FMT on v4l2 -> out struct v4l2_format {
    in type
    switch type {
        case V4L2_BUF_TYPE_VIDEO_CAPTURE, V4L2_BUF_TYPE_VIDEO_OUTPUT {
            in fmt.pix.width, fmt.pix.height, fmt.pix.pixelformat, fmt.pix.field
        }
        case V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE, V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE {
            in fmt.pix_mp.width, fmt.pix_mp.height, fmt.pix_mp.pixelformat, fmt.pix_mp.field
        }
        case V4L2_BUF_TYPE_VIDEO_OVERLAY, V4L2_BUF_TYPE_VIDEO_OUTPUT_OVERLAY {
            fmt.win {
                in w, field, clipcount
                clips -> struct v4l2_clip[clipcount] { in c; ignore next }
                ignore *
            }
        }
        case V4L2_BUF_TYPE_SLICED_VBI_CAPTURE, V4L2_BUF_TYPE_SLICED_VBI_OUTPUT {
            in fmt.sliced.service_set
        }
        case V4L2_BUF_TYPE_SDR_CAPTURE, V4L2_BUF_TYPE_SDR_OUTPUT { in fmt.sdr.pixelformat }
    }
}

ioctl VIDIOC_G_PARM on v4l2 -> out struct v4l2_streamparm { in type }

# The capture and output arms are laid out alike.
ioctl VIDIOC_S_PARM on v4l2 -> out struct v4l2_streamparm { in type, parm.capture.timeperframe }

ioctl VIDIOC_CROPCAP on v4l2 -> out struct v4l2_cropcap { in type }
ioctl VIDIOC_G_CROP on v4l2 -> out struct v4l2_crop { in type }
ioctl VIDIOC_S_CROP on v4l2 -> in struct v4l2_crop
ioctl VIDIOC_G_SELECTION on v4l2 -> out struct v4l2_selection { in type, target }
ioctl VIDIOC_S_SELECTION on v4l2 -> out struct v4l2_selection { in type, target, flags, r }

ioctl VIDIOC_OVERLAY on v4l2 -> in int
ioctl VIDIOC_G_FBUF on v4l2 -> out struct v4l2_framebuffer

# The base is a physical address, which an overlay that only mixes video does not use.
ioctl VIDIOC_S_FBUF on v4l2 -> struct v4l2_framebuffer { in flags; ignore * }

ioctl VIDIOC_G_JPEGCOMP on v4l2 -> out struct v4l2_jpegcompression
ioctl VIDIOC_S_JPEGCOMP on v4l2 -> struct v4l2_jpegcompression { in quality; ignore * }
