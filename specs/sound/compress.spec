# Streams that a DSP decodes or encodes: sound/core/compress_offload.c.
include <linux/ioctl.h>
include <sound/compress_offload.h>
import "common.spec"

ioctl SNDRV_COMPRESS_IOCTL_VERSION on sound -> out int
ioctl SNDRV_COMPRESS_GET_CAPS on sound -> out struct snd_compr_caps
ioctl SNDRV_COMPRESS_GET_CODEC_CAPS on sound -> out struct snd_compr_codec_caps
ioctl SNDRV_COMPRESS_GET_PARAMS on sound -> out struct snd_codec
ioctl SNDRV_COMPRESS_TSTAMP on sound -> out struct snd_compr_tstamp
ioctl SNDRV_COMPRESS_TSTAMP64 on sound -> out struct snd_compr_tstamp64
ioctl SNDRV_COMPRESS_AVAIL on sound -> out struct snd_compr_avail
ioctl SNDRV_COMPRESS_AVAIL64 on sound -> out struct snd_compr_avail64
ioctl SNDRV_COMPRESS_PAUSE, SNDRV_COMPRESS_RESUME, SNDRV_COMPRESS_START, SNDRV_COMPRESS_STOP,
      SNDRV_COMPRESS_DRAIN, SNDRV_COMPRESS_NEXT_TRACK, SNDRV_COMPRESS_PARTIAL_DRAIN on sound

# Each driver reads a different part of the rest.
ioctl SNDRV_COMPRESS_SET_PARAMS on sound -> struct snd_compr_params {
    in buffer
    codec { in id, ch_in, ch_out; ignore * }
    ignore no_wake_mode
}
ioctl SNDRV_COMPRESS_SET_METADATA on sound -> struct snd_compr_metadata { in key; .value: in u32 }
ioctl SNDRV_COMPRESS_GET_METADATA on sound -> out struct snd_compr_metadata { in key }

ioctl SNDRV_COMPRESS_TASK_CREATE on sound -> struct snd_compr_task {
    in origin_seqno, input_size
    out seqno, input_fd, output_fd
    creates fd input_fd
    creates fd output_fd
    ignore flags, reserved
}
ioctl SNDRV_COMPRESS_TASK_START on sound -> struct snd_compr_task {
    inout origin_seqno
    if origin_seqno { out seqno } else { in seqno }
    in input_size, flags
    ignore *
}
ioctl SNDRV_COMPRESS_TASK_FREE, SNDRV_COMPRESS_TASK_STOP on sound -> in u64
ioctl SNDRV_COMPRESS_TASK_STATUS on sound -> struct snd_compr_task_status {
    in seqno
    out input_size, output_size, state
    ignore output_flags, reserved
}
