# What a V4L2 device is connected and tuned to: drivers/media/v4l2-core/v4l2-ioctl.c.
#
# The core copies every reply back whole, and clears reserved fields instead of refusing them.
include <linux/videodev2.h>

fd v4l2 = major == 81
fd v4l2_subdevice = v4l2 && path("*/v4l-subdev*")

ioctl VIDIOC_QUERYCAP on v4l2 -> out struct v4l2_capability
ioctl VIDIOC_LOG_STATUS on v4l2
ioctl VIDIOC_G_PRIORITY, VIDIOC_G_INPUT, VIDIOC_G_OUTPUT on v4l2 -> out u32
ioctl VIDIOC_S_PRIORITY, VIDIOC_S_INPUT, VIDIOC_S_OUTPUT on v4l2 -> in u32
ioctl VIDIOC_ENUMINPUT on v4l2 -> out struct v4l2_input { in .index }
ioctl VIDIOC_ENUMOUTPUT on v4l2 -> out struct v4l2_output { in .index }

ioctl VIDIOC_ENUMAUDIO on v4l2 -> out struct v4l2_audio { in .index }
ioctl VIDIOC_G_AUDIO on v4l2 -> out struct v4l2_audio
ioctl VIDIOC_S_AUDIO on v4l2 -> struct v4l2_audio { in .index; ignore * }
ioctl VIDIOC_ENUMAUDOUT on v4l2 -> out struct v4l2_audioout { in .index }
ioctl VIDIOC_G_AUDOUT on v4l2 -> out struct v4l2_audioout
ioctl VIDIOC_S_AUDOUT on v4l2 -> struct v4l2_audioout { in .index; ignore * }

ioctl VIDIOC_G_TUNER on v4l2 -> out struct v4l2_tuner { in .index }
ioctl VIDIOC_S_TUNER on v4l2 -> struct v4l2_tuner { in .index, audmode; ignore * }
ioctl VIDIOC_G_MODULATOR on v4l2 -> out struct v4l2_modulator { in .index }
ioctl VIDIOC_S_MODULATOR on v4l2 -> struct v4l2_modulator { in .index, txsubchans; ignore * }
ioctl VIDIOC_G_FREQUENCY on v4l2 -> out struct v4l2_frequency { in tuner }
ioctl VIDIOC_S_FREQUENCY on v4l2 -> in struct v4l2_frequency { ignore reserved }
ioctl VIDIOC_ENUM_FREQ_BANDS on v4l2 -> out struct v4l2_frequency_band { in tuner, type, .index }
ioctl VIDIOC_S_HW_FREQ_SEEK on v4l2 -> in struct v4l2_hw_freq_seek { ignore reserved }

ioctl VIDIOC_ENUMSTD on v4l2 -> out struct v4l2_standard { in .index }
ioctl VIDIOC_G_STD, VIDIOC_QUERYSTD on v4l2 -> out v4l2_std_id
ioctl VIDIOC_S_STD on v4l2 -> in v4l2_std_id

# Only a sub-device has pads.
ioctl VIDIOC_ENUM_DV_TIMINGS on v4l2 -> out struct v4l2_enum_dv_timings {
    in .index
    if call.fd is v4l2_subdevice { in pad }
}
ioctl VIDIOC_DV_TIMINGS_CAP on v4l2 -> out struct v4l2_dv_timings_cap {
    if call.fd is v4l2_subdevice { in pad }
}
ioctl VIDIOC_G_DV_TIMINGS on v4l2 -> out struct v4l2_dv_timings
ioctl VIDIOC_S_DV_TIMINGS on v4l2 -> out struct v4l2_dv_timings {
    in type
    bt { in *; ignore picture_aspect, cea861_vic, hdmi_vic, reserved }
}

# ERANGE comes with the timings that were found.
ioctl VIDIOC_QUERY_DV_TIMINGS on v4l2 {
    when ret == 0 || ret == -ERANGE { arg -> out struct v4l2_dv_timings }
}

const edid_block_size = 128
ioctl VIDIOC_G_EDID on v4l2 -> struct v4l2_edid {
    in pad, start_block
    inout blocks
    out reserved
    edid -> out byte[blocks * edid_block_size] filled blocks * edid_block_size
}
ioctl VIDIOC_S_EDID on v4l2 -> in struct v4l2_edid {
    out reserved
    edid -> in byte[blocks * edid_block_size]
}

ioctl VIDIOC_SUBSCRIBE_EVENT on v4l2 -> in struct v4l2_event_subscription { ignore reserved }
ioctl VIDIOC_UNSUBSCRIBE_EVENT on v4l2 -> struct v4l2_event_subscription {
    in type
    if type != V4L2_EVENT_ALL { in id }
    ignore flags, reserved
}

shape chip = struct v4l2_dbg_match { in type, addr }
ioctl VIDIOC_DBG_G_CHIP_INFO on v4l2 -> out struct v4l2_dbg_chip_info { match: chip }
ioctl VIDIOC_DBG_G_REGISTER on v4l2 -> out struct v4l2_dbg_register { match: chip; in reg }
ioctl VIDIOC_DBG_S_REGISTER on v4l2 -> in struct v4l2_dbg_register { match: chip; ignore size }
