# The device mapper: drivers/md/dm-ioctl.c. Every request has the same header, and data_size covers
# it and what follows.
include <linux/ioctl.h>
include <linux/dm-ioctl.h>
import "../common/devices.spec"

fd mapper_control = major == 10 && minor == 236

const HEADER = offsetof(struct dm_ioctl, data)

# The kernel wipes a buffer that may hold a key.
shape header = out struct dm_ioctl within HEADER {
    in version[0], version[1], data_size, flags
    if flags & DM_SECURE_DATA_FLAG { &self + HEADER -> shared byte[data_size - HEADER] named data }
}
shape device = struct dm_ioctl within HEADER {
    name: in string
    uuid: in string
    in dev
    ignore *
}

# Replies have gaps, which keep what the program had there.
shape reply = struct dm_ioctl within HEADER {
    &self + HEADER -> shared byte[data_size - HEADER] filled new data_size - HEADER named data
    ignore *
}

fragment targets(first, count) {
    first -> struct dm_target_spec[count] step next {
        in sector_start, length
        if index + 1 < count { in next }
        target_type: in string
        &self + sizeof(self) -> in string named parameters
        ignore status
    }
}

ioctl DM_VERSION on mapper_control -> struct dm_ioctl within HEADER {
    in version[0], version[1]
    out version
    ignore *
}
ioctl DM_REMOVE_ALL, DM_DEV_ARM_POLL on mapper_control -> header
ioctl DM_LIST_VERSIONS on mapper_control { arg -> header; arg -> reply }
ioctl DM_DEV_STATUS, DM_TABLE_CLEAR on mapper_control { arg -> header; arg -> device }
ioctl DM_TABLE_DEPS, DM_TABLE_STATUS on mapper_control { arg -> header; arg -> device; arg -> reply }

ioctl DM_LIST_DEVICES, DM_GET_TARGET_VERSION, DM_DEV_CREATE on mapper_control {
    arg -> header
    arg -> struct dm_ioctl within HEADER {
        name: in string
        uuid: in string
        if call.request == DM_DEV_CREATE && flags & DM_PERSISTENT_DEV_FLAG { in dev }
        ignore *
    }
    if call.request != DM_DEV_CREATE { arg -> reply }
}

# event_nr is the event to wait for, or a cookie for udev.
ioctl DM_DEV_REMOVE, DM_DEV_SUSPEND, DM_DEV_WAIT on mapper_control {
    arg -> header
    arg -> device
    arg -> struct dm_ioctl within HEADER {
        if call.request != DM_DEV_SUSPEND || !(flags & DM_SUSPEND_FLAG) { in event_nr }
        ignore *
    }
    if call.request == DM_DEV_WAIT { arg -> reply }
}

ioctl DM_DEV_RENAME on mapper_control {
    arg -> header
    arg -> struct dm_ioctl within HEADER {
        in data_start, event_nr
        name: in string
        &self + data_start -> in string named new_name
        ignore *
    }
}

ioctl DM_TABLE_LOAD, DM_TARGET_MSG, DM_DEV_SET_GEOMETRY on mapper_control {
    arg -> header
    arg -> device
    arg -> struct dm_ioctl within HEADER {
        in data_start
        let start = &self + data_start
        switch call.request {
            case DM_TABLE_LOAD { in target_count; use targets(start, target_count) }
            case DM_TARGET_MSG { start -> struct dm_target_msg { in sector; message: in string } }
            case DM_DEV_SET_GEOMETRY { start -> in string named geometry }
        }
        ignore *
    }
    if call.request == DM_TARGET_MSG { arg -> reply }
}

ioctl DM_MPATH_PROBE_PATHS on block
