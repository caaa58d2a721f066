# Playback and capture: sound/core/pcm_native.c. The requests that hold a time are in status.spec.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

ioctl SNDRV_PCM_IOCTL_PVERSION on sound -> out int
ioctl SNDRV_PCM_IOCTL_TTSTAMP, SNDRV_PCM_IOCTL_USER_PVERSION on sound -> in int
ioctl SNDRV_PCM_IOCTL_INFO on sound -> out struct snd_pcm_info
ioctl SNDRV_PCM_IOCTL_CHANNEL_INFO on sound -> out struct snd_pcm_channel_info { in channel }
ioctl SNDRV_PCM_IOCTL_DELAY on sound -> out long
ioctl SNDRV_PCM_IOCTL_REWIND, SNDRV_PCM_IOCTL_FORWARD on sound -> inout ulong
ioctl SNDRV_PCM_IOCTL_PAUSE on sound: int
ioctl SNDRV_PCM_IOCTL_LINK on sound: fd
ioctl SNDRV_PCM_IOCTL_TSTAMP, SNDRV_PCM_IOCTL_HW_FREE, SNDRV_PCM_IOCTL_HWSYNC,
      SNDRV_PCM_IOCTL_PREPARE, SNDRV_PCM_IOCTL_RESET, SNDRV_PCM_IOCTL_START, SNDRV_PCM_IOCTL_DROP,
      SNDRV_PCM_IOCTL_DRAIN, SNDRV_PCM_IOCTL_RESUME, SNDRV_PCM_IOCTL_XRUN,
      SNDRV_PCM_IOCTL_UNLINK on sound

ioctl SNDRV_PCM_IOCTL_HW_REFINE, SNDRV_PCM_IOCTL_HW_PARAMS on sound -> out struct snd_pcm_hw_params {
    in flags, masks
    intervals: ignore struct snd_interval[] { in .min, .max }
    if call.request == SNDRV_PCM_IOCTL_HW_REFINE { in rmask }
}

const FIRST_WITH_TSTAMP_TYPE = 0x2000c
ioctl SNDRV_PCM_IOCTL_SW_PARAMS on sound -> struct snd_pcm_sw_params {
    in tstamp_mode, period_step, avail_min, start_threshold, stop_threshold
    in silence_threshold, silence_size, proto
    if proto >= FIRST_WITH_TSTAMP_TYPE { in tstamp_type }
    out boundary
    ignore sleep_min, xfer_align, reserved
}

const bytes_in(count) = count * pcm_step(call.fd) / 8

ioctl SNDRV_PCM_IOCTL_WRITEI_FRAMES on sound -> struct snd_xferi {
    in frames
    buf -> in byte[bytes_in(frames)]
    when true { out result }
}
ioctl SNDRV_PCM_IOCTL_READI_FRAMES on sound -> struct snd_xferi {
    in frames
    buf -> out byte[bytes_in(frames)] filled bytes_in(result)
    when true { out result }
}
ioctl SNDRV_PCM_IOCTL_WRITEN_FRAMES on sound -> struct snd_xfern {
    in frames
    let each = bytes_in(frames)
    bufs -> ptr[pcm_channels(call.fd)] { value -> in byte[each] }
    when true { out result }
}
ioctl SNDRV_PCM_IOCTL_READN_FRAMES on sound -> struct snd_xfern {
    in frames
    let each = bytes_in(frames)
    bufs -> ptr[pcm_channels(call.fd)] { value -> out byte[each] filled bytes_in(result) }
    when true { out result }
}
