# A card and its mixer: sound/core/control.c, and the control_ioctl of pcm.c, rawmidi.c and hwdep.c.
include <linux/ioctl.h>
include <sound/asound.h>
import "common.spec"

shape element_name = struct snd_ctl_elem_id {
    in iface, device, subdevice, .index
    name: in string
    ignore numid
}
shape element_id = struct snd_ctl_elem_id {
    in numid
    if !numid { self: element_name }
    ignore *
}

ioctl SNDRV_CTL_IOCTL_PVERSION, SNDRV_CTL_IOCTL_POWER_STATE on sound -> out int
ioctl SNDRV_CTL_IOCTL_CARD_INFO on sound -> out struct snd_ctl_card_info
ioctl SNDRV_CTL_IOCTL_CARD_BYTES on sound -> struct snd_ctl_card_bytes {
    in type, data
    out data_len
    if data {
        in data_allocated
        data -> out byte[data_allocated] filled data_len
    }
    ignore reserved
}
unimplemented ioctl SNDRV_CTL_IOCTL_POWER on sound

# A negative value asks for the present one.
ioctl SNDRV_CTL_IOCTL_SUBSCRIBE_EVENTS on sound -> inout int

ioctl SNDRV_CTL_IOCTL_ELEM_LIST on sound -> struct snd_ctl_elem_list {
    in space
    if space { in offset }
    pids -> out struct snd_ctl_elem_id[space] filled used
    out used, count
    ignore reserved
}

# Only the driver knows an element's type, and so which item is asked about and how long a value is.
ioctl SNDRV_CTL_IOCTL_ELEM_INFO on sound -> out struct snd_ctl_elem_info { id: element_id }
ioctl SNDRV_CTL_IOCTL_ELEM_READ on sound -> out struct snd_ctl_elem_value { id: element_id }
ioctl SNDRV_CTL_IOCTL_ELEM_WRITE on sound -> struct snd_ctl_elem_value {
    id: element_id
    shared id
    .value: in u8
    ignore *
}
ioctl SNDRV_CTL_IOCTL_ELEM_LOCK, SNDRV_CTL_IOCTL_ELEM_UNLOCK,
      SNDRV_CTL_IOCTL_ELEM_REMOVE on sound -> element_id

# `owner` holds the number of elements to add.
ioctl SNDRV_CTL_IOCTL_ELEM_ADD, SNDRV_CTL_IOCTL_ELEM_REPLACE on sound -> struct snd_ctl_elem_info {
    id: element_name
    shared id.numid
    in type, access, count, owner
    switch type {
        case SNDRV_CTL_ELEM_TYPE_INTEGER { in .value.integer }
        case SNDRV_CTL_ELEM_TYPE_INTEGER64 { in .value.integer64 }
        case SNDRV_CTL_ELEM_TYPE_ENUMERATED {
            .value.enumerated {
                in items, names_length
                names_ptr -> in byte[names_length]
                ignore item, name
            }
        }
    }
    ignore reserved
}

# A reply has a length of its own, but a driver's callback need not follow that format.
ioctl SNDRV_CTL_IOCTL_TLV_READ on sound -> in struct snd_ctl_tlv { tlv: shared byte[length] }
ioctl SNDRV_CTL_IOCTL_TLV_WRITE on sound -> in struct snd_ctl_tlv { tlv: in byte[length] }
ioctl SNDRV_CTL_IOCTL_TLV_COMMAND on sound -> in struct snd_ctl_tlv { tlv: shared byte[length] }

ioctl SNDRV_CTL_IOCTL_HWDEP_NEXT_DEVICE, SNDRV_CTL_IOCTL_PCM_NEXT_DEVICE,
      SNDRV_CTL_IOCTL_RAWMIDI_NEXT_DEVICE, SNDRV_CTL_IOCTL_UMP_NEXT_DEVICE on sound -> inout int
ioctl SNDRV_CTL_IOCTL_PCM_PREFER_SUBDEVICE,
      SNDRV_CTL_IOCTL_RAWMIDI_PREFER_SUBDEVICE on sound -> in int
ioctl SNDRV_CTL_IOCTL_HWDEP_INFO on sound -> out struct snd_hwdep_info { in device }
ioctl SNDRV_CTL_IOCTL_PCM_INFO on sound -> out struct snd_pcm_info { in device, subdevice, stream }
ioctl SNDRV_CTL_IOCTL_RAWMIDI_INFO on sound -> out struct snd_rawmidi_info {
    in device, subdevice, stream
}
ioctl SNDRV_CTL_IOCTL_UMP_ENDPOINT_INFO on sound -> out struct snd_ump_endpoint_info { in device }
ioctl SNDRV_CTL_IOCTL_UMP_BLOCK_INFO on sound -> out struct snd_ump_block_info { in device, block_id }
