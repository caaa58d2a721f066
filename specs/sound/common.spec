# What ALSA's devices share. Each kind has its own letter in its requests, so one class serves all.
include <sound/asound.h>

fd sound = major == 116

shape timer_id = struct snd_timer_id {
    in dev_class, device, subdevice
    if dev_class == SNDRV_TIMER_CLASS_CARD || dev_class == SNDRV_TIMER_CLASS_PCM { in card }
    ignore dev_sclass
}
