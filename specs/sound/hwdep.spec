# What all hardware-dependent sound devices answer: sound/core/hwdep.c.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

ioctl SNDRV_HWDEP_IOCTL_PVERSION on sound -> out int
ioctl SNDRV_HWDEP_IOCTL_INFO on sound -> out struct snd_hwdep_info
ioctl SNDRV_HWDEP_IOCTL_DSP_STATUS on sound -> out struct snd_hwdep_dsp_status
ioctl SNDRV_HWDEP_IOCTL_DSP_LOAD on sound -> struct snd_hwdep_dsp_image {
    in .index, length
    image -> in byte[length]
    ignore name, driver_data
}
