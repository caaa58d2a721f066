# ALSA's sequencer: sound/core/seq/seq_clientmgr.c, seq_ports.c and seq_prioq.c.
#
# Fields that were cut from a reserved area are not checked: older programs know nothing of them.
include <linux/ioctl.h>
include <sound/asequencer.h>
import "common.spec"

ioctl SNDRV_SEQ_IOCTL_PVERSION, SNDRV_SEQ_IOCTL_CLIENT_ID on sound -> out int
ioctl SNDRV_SEQ_IOCTL_USER_PVERSION on sound -> in int
ioctl SNDRV_SEQ_IOCTL_SYSTEM_INFO on sound -> out struct snd_seq_system_info
ioctl SNDRV_SEQ_IOCTL_RUNNING_MODE on sound -> struct snd_seq_running_info {
    in client, big_endian, cpu_mode
    ignore *
}

# Clients.
ioctl SNDRV_SEQ_IOCTL_GET_CLIENT_INFO,
      SNDRV_SEQ_IOCTL_QUERY_NEXT_CLIENT on sound -> out struct snd_seq_client_info { in client }
ioctl SNDRV_SEQ_IOCTL_SET_CLIENT_INFO on sound -> struct snd_seq_client_info {
    in client, type, filter, event_lost
    name: in string
    if filter & SNDRV_SEQ_FILTER_USE_EVENT { in event_filter }
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_GET_CLIENT_POOL on sound -> out struct snd_seq_client_pool { in client }
ioctl SNDRV_SEQ_IOCTL_SET_CLIENT_POOL on sound -> out struct snd_seq_client_pool {
    in client, output_pool, input_pool, output_room
}

ioctl SNDRV_SEQ_IOCTL_GET_CLIENT_UMP_INFO on sound -> struct snd_seq_client_ump_info {
    in client, type
    if type == SNDRV_SEQ_CLIENT_UMP_INFO_ENDPOINT {
        info: out struct snd_ump_endpoint_info
    } else {
        info: out struct snd_ump_block_info
    }
}
ioctl SNDRV_SEQ_IOCTL_SET_CLIENT_UMP_INFO on sound -> struct snd_seq_client_ump_info {
    in client, type
    if type == SNDRV_SEQ_CLIENT_UMP_INFO_ENDPOINT {
        info: struct snd_ump_endpoint_info {
            in flags, protocol_caps, protocol, num_blocks
            name: in string
            ignore *
        }
    } else {
        info: struct snd_ump_block_info {
            in direction, active, first_group, num_groups
            name: in string
            ignore *
        }
    }
}

# Ports.
shape port_settings = struct snd_seq_port_info {
    in addr.client, capability, type, midi_channels, midi_voices, synth_voices, flags
    name: in string
    if flags & SNDRV_SEQ_PORT_FLG_TIMESTAMP { in time_queue }
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_CREATE_PORT on sound -> struct snd_seq_port_info {
    self: port_settings
    in kernel
    if flags & SNDRV_SEQ_PORT_FLG_GIVEN_PORT { in addr.port } else { out addr.port }
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_SET_PORT_INFO on sound -> struct snd_seq_port_info {
    self: port_settings
    in addr.port
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_DELETE_PORT on sound -> struct snd_seq_port_info { in addr; ignore * }
ioctl SNDRV_SEQ_IOCTL_GET_PORT_INFO,
      SNDRV_SEQ_IOCTL_QUERY_NEXT_PORT on sound -> out struct snd_seq_port_info { in addr }

# Subscriptions.
ioctl SNDRV_SEQ_IOCTL_SUBSCRIBE_PORT,
      SNDRV_SEQ_IOCTL_UNSUBSCRIBE_PORT on sound -> struct snd_seq_port_subscribe {
    in sender, dest, flags
    if flags & SNDRV_SEQ_PORT_SUBS_TIMESTAMP { in queue }
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_GET_SUBSCRIPTION on sound -> out struct snd_seq_port_subscribe {
    in sender, dest
}
ioctl SNDRV_SEQ_IOCTL_QUERY_SUBS on sound -> struct snd_seq_query_subs {
    in root, type, .index
    out num_subs, addr, queue, flags
    ignore reserved
}

# Queues.
ioctl SNDRV_SEQ_IOCTL_CREATE_QUEUE on sound -> out struct snd_seq_queue_info {
    in flags
    name: in string
}
ioctl SNDRV_SEQ_IOCTL_DELETE_QUEUE on sound -> struct snd_seq_queue_info { in queue; ignore * }
ioctl SNDRV_SEQ_IOCTL_GET_QUEUE_INFO on sound -> out struct snd_seq_queue_info { in queue }
ioctl SNDRV_SEQ_IOCTL_SET_QUEUE_INFO on sound -> struct snd_seq_queue_info {
    in queue, owner
    name: in string
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_GET_NAMED_QUEUE on sound -> out struct snd_seq_queue_info { name: in string }
ioctl SNDRV_SEQ_IOCTL_GET_QUEUE_STATUS on sound -> out struct snd_seq_queue_status { in queue }
ioctl SNDRV_SEQ_IOCTL_GET_QUEUE_TEMPO on sound -> out struct snd_seq_queue_tempo { in queue }
ioctl SNDRV_SEQ_IOCTL_SET_QUEUE_TEMPO on sound -> struct snd_seq_queue_tempo {
    in queue, tempo, ppq, skew_base
    if skew_base { in skew_value }
    ignore *
}
ioctl SNDRV_SEQ_IOCTL_GET_QUEUE_TIMER on sound -> out struct snd_seq_queue_timer { in queue }
ioctl SNDRV_SEQ_IOCTL_SET_QUEUE_TIMER on sound -> struct snd_seq_queue_timer {
    in queue, type
    u.alsa { id: timer_id; in resolution }
    ignore reserved
}
ioctl SNDRV_SEQ_IOCTL_GET_QUEUE_CLIENT,
      SNDRV_SEQ_IOCTL_SET_QUEUE_CLIENT on sound -> struct snd_seq_queue_client {
    in queue
    if call.request == SNDRV_SEQ_IOCTL_SET_QUEUE_CLIENT { in used }
    out client, used
    ignore reserved
}

ioctl SNDRV_SEQ_IOCTL_REMOVE_EVENTS on sound -> struct snd_seq_remove_events {
    in remove_mode
    if remove_mode & SNDRV_SEQ_REMOVE_OUTPUT {
        if remove_mode & SNDRV_SEQ_REMOVE_DEST { in dest, queue }
        if remove_mode & SNDRV_SEQ_REMOVE_DEST_CHANNEL { in channel }
        if remove_mode & SNDRV_SEQ_REMOVE_EVENT_TYPE { in type }
        if remove_mode & SNDRV_SEQ_REMOVE_TAG_MATCH { in tag }
        if remove_mode & (SNDRV_SEQ_REMOVE_TIME_AFTER | SNDRV_SEQ_REMOVE_TIME_BEFORE) {
            if remove_mode & SNDRV_SEQ_REMOVE_TIME_TICK { in time.tick } else { in time.time }
        }
    }
    ignore reserved
}
