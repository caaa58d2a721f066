# The V4L2 requests whose structs hold a time: drivers/media/common/videobuf2/videobuf2-v4l2.c.
include <linux/videodev2.h>
import "v4l2-device.spec"
import "v4l2-streaming.spec"

const is_output(type) = type == V4L2_BUF_TYPE_VIDEO_OUTPUT ||
    type == V4L2_BUF_TYPE_VIDEO_OUTPUT_MPLANE || type == V4L2_BUF_TYPE_VBI_OUTPUT ||
    type == V4L2_BUF_TYPE_SLICED_VBI_OUTPUT || type == V4L2_BUF_TYPE_SDR_OUTPUT ||
    type == V4L2_BUF_TYPE_META_OUTPUT

# An array may have more planes than the format, so only the first is sure to be read.
shape queued_planes(count, type, memory) = out struct v4l2_plane[count] {
    if index == 0 {
        if is_output(type) { in bytesused, data_offset }
        if memory == V4L2_MEMORY_USERPTR { in m.userptr, length }
        if memory == V4L2_MEMORY_DMABUF { in m.fd, length }
    }
}

ioctl VIDIOC_QUERYBUF on v4l2 -> out struct v4l2_buffer {
    in .index, type
    if is_multiplanar(type) {
        inout length
        m.planes -> out struct v4l2_plane[length] filled length
    }
}

ioctl VIDIOC_QBUF, VIDIOC_PREPARE_BUF on v4l2 -> out struct v4l2_buffer {
    in .index, type, memory, flags
    if flags & V4L2_BUF_FLAG_REQUEST_FD { in request_fd }
    if is_output(type) { in field }
    if is_multiplanar(type) {
        in length
        m.planes -> queued_planes(length, type, memory)
    } else {
        if is_output(type) { in bytesused }
        if memory == V4L2_MEMORY_DMABUF { in m.fd, length }
        if memory == V4L2_MEMORY_USERPTR {
            in length
            when false { m.userptr -> out byte[length] }
        }
    }
}

# A frame in the program's own memory is defined when its buffer comes back.
ioctl VIDIOC_DQBUF on v4l2 -> out struct v4l2_buffer {
    in type
    let is_captured = !is_output(type)
    if is_multiplanar(type) {
        inout length
        m.planes -> out struct v4l2_plane[length] filled length {
            when ret == 0 && is_captured && memory == V4L2_MEMORY_USERPTR {
                new m.userptr -> out byte[new bytesused]
            }
        }
    } else {
        when ret == 0 && is_captured && memory == V4L2_MEMORY_USERPTR {
            new m.userptr -> out byte[new bytesused]
        }
    }
}

ioctl VIDIOC_DQEVENT on v4l2 -> out struct v4l2_event
