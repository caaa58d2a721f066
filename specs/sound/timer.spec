# ALSA's timers: sound/core/timer.c.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

fd user_driven_timer = anon("snd-utimer*")

ioctl SNDRV_TIMER_IOCTL_PVERSION on sound -> out int
ioctl SNDRV_TIMER_IOCTL_TREAD_OLD, SNDRV_TIMER_IOCTL_TREAD64 on sound -> in int
ioctl SNDRV_TIMER_IOCTL_START, SNDRV_TIMER_IOCTL_STOP, SNDRV_TIMER_IOCTL_CONTINUE,
      SNDRV_TIMER_IOCTL_PAUSE on sound

ioctl SNDRV_TIMER_IOCTL_NEXT_DEVICE on sound -> out struct snd_timer_id {
    in dev_class
    if dev_class == SNDRV_TIMER_CLASS_GLOBAL { in device }
    if dev_class == SNDRV_TIMER_CLASS_CARD || dev_class == SNDRV_TIMER_CLASS_PCM {
        in card, device, subdevice
    }
}
ioctl SNDRV_TIMER_IOCTL_GINFO on sound -> out struct snd_timer_ginfo { tid: timer_id }
ioctl SNDRV_TIMER_IOCTL_GSTATUS on sound -> out struct snd_timer_gstatus { tid: timer_id }
ioctl SNDRV_TIMER_IOCTL_GPARAMS on sound -> struct snd_timer_gparams {
    tid: timer_id
    in period_num, period_den
    ignore reserved
}

ioctl SNDRV_TIMER_IOCTL_SELECT on sound -> struct snd_timer_select {
    if id.dev_class == SNDRV_TIMER_CLASS_SLAVE {
        id { in dev_class, dev_sclass, device; ignore * }
    } else {
        id: timer_id
    }
    ignore reserved
}
ioctl SNDRV_TIMER_IOCTL_INFO on sound -> out struct snd_timer_info
ioctl SNDRV_TIMER_IOCTL_PARAMS on sound -> struct snd_timer_params {
    in flags, ticks, queue_size, filter
    ignore reserved0, reserved
}

ioctl SNDRV_TIMER_IOCTL_CREATE on sound -> struct snd_timer_uinfo {
    in resolution
    out .fd, id
    creates fd .fd
    ignore reserved
}
ioctl SNDRV_TIMER_IOCTL_TRIGGER on user_driven_timer
