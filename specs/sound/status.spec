# The ALSA requests whose structs hold a time: sound/core/pcm_native.c, rawmidi.c and timer.c.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

ioctl SNDRV_PCM_IOCTL_STATUS on sound -> out struct snd_pcm_status
ioctl SNDRV_PCM_IOCTL_STATUS_EXT on sound -> out struct snd_pcm_status { in audio_tstamp_data }

# A flag that is set means "get", and one that is clear means "set".
ioctl SNDRV_PCM_IOCTL_SYNC_PTR on sound -> out struct snd_pcm_sync_ptr {
    in flags
    if !(flags & SNDRV_PCM_SYNC_PTR_APPL) { in c.control.appl_ptr }
    if !(flags & SNDRV_PCM_SYNC_PTR_AVAIL_MIN) { in c.control.avail_min }
}

ioctl SNDRV_RAWMIDI_IOCTL_STATUS on sound -> out struct snd_rawmidi_status { in stream }
ioctl SNDRV_TIMER_IOCTL_STATUS on sound -> out struct snd_timer_status
