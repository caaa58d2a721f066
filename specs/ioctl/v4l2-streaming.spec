# V4L2 queues and codecs: drivers/media/common/videobuf2/videobuf2-v4l2.c and
# drivers/media/v4l2-core/v4l2-ioctl.c.
include <linux/videodev2.h>
import "v4l2-device.spec"

const is_multiplanar(type) =
    type == V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE || type == V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE
const is_video(type) = type == V4L2_BUF_TYPE_VIDEO_CAPTURE || type == V4L2_BUF_TYPE_VIDEO_OUTPUT

ioctl VIDIOC_STREAMON, VIDIOC_STREAMOFF on v4l2 -> in int

# The flags were reserved until Linux 5.16, and most queues still clear them unread.
ioctl VIDIOC_REQBUFS on v4l2 -> out struct v4l2_requestbuffers { in count, type, memory }
ioctl VIDIOC_CREATE_BUFS on v4l2 -> out struct v4l2_create_buffers {
    in count, memory
    format {
        in type
        if old count && is_video(type) { in fmt.pix.sizeimage }
        if old count && is_multiplanar(type) {
            fmt.pix_mp {
                in num_planes
                plane_fmt: struct v4l2_plane_pix_format[num_planes] { in sizeimage; ignore * }
                ignore *
            }
        }
        switch old count ? type : 0 {
            case V4L2_BUF_TYPE_VBI_CAPTURE, V4L2_BUF_TYPE_VBI_OUTPUT {
                in fmt.vbi.samples_per_line, fmt.vbi.count
            }
            case V4L2_BUF_TYPE_SLICED_VBI_CAPTURE, V4L2_BUF_TYPE_SLICED_VBI_OUTPUT {
                in fmt.sliced.io_size
            }
            case V4L2_BUF_TYPE_SDR_CAPTURE, V4L2_BUF_TYPE_SDR_OUTPUT { in fmt.sdr.buffersize }
            case V4L2_BUF_TYPE_META_CAPTURE, V4L2_BUF_TYPE_META_OUTPUT { in fmt.meta.buffersize }
        }
    }
}
ioctl VIDIOC_REMOVE_BUFS on v4l2 -> out struct v4l2_remove_buffers { in .index, count, type }
ioctl VIDIOC_EXPBUF on v4l2 -> out struct v4l2_exportbuffer {
    in type, .index, plane, flags
    creates fd fd
}

ioctl VIDIOC_G_ENC_INDEX on v4l2 -> out struct v4l2_enc_idx
ioctl VIDIOC_ENCODER_CMD, VIDIOC_TRY_ENCODER_CMD on v4l2 -> out struct v4l2_encoder_cmd { in cmd }
ioctl VIDIOC_DECODER_CMD, VIDIOC_TRY_DECODER_CMD on v4l2 -> out struct v4l2_decoder_cmd { in cmd }
