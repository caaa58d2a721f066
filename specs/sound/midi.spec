# Raw MIDI, and MIDI 2.0's packets: sound/core/rawmidi.c and ump.c.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

ioctl SNDRV_RAWMIDI_IOCTL_PVERSION on sound -> out int
ioctl SNDRV_RAWMIDI_IOCTL_USER_PVERSION, SNDRV_RAWMIDI_IOCTL_DROP,
      SNDRV_RAWMIDI_IOCTL_DRAIN on sound -> in int
ioctl SNDRV_RAWMIDI_IOCTL_INFO on sound -> out struct snd_rawmidi_info { in stream }

# Whether `mode` is read depends on the version that the program announced earlier.
ioctl SNDRV_RAWMIDI_IOCTL_PARAMS on sound -> struct snd_rawmidi_params {
    in stream, buffer_size, avail_min
    ignore *
}

ioctl SNDRV_UMP_IOCTL_ENDPOINT_INFO on sound -> out struct snd_ump_endpoint_info
ioctl SNDRV_UMP_IOCTL_BLOCK_INFO on sound -> out struct snd_ump_block_info { in block_id }
