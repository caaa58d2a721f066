# Versions, capabilities, authentication, GEM handles and vblank: drivers/gpu/drm/drm_ioctl.c,
# drm_auth.c, drm_gem.c, drm_prime.c and drm_vblank.c.
include <drm/drm.h>
import "../common/devices.spec"
import "common.spec"

ioctl DRM_IOCTL_VERSION on drm -> struct drm_version {
    out version_major, version_minor, version_patchlevel
    inout name_len, date_len, desc_len
    name -> out byte[name_len] filled name_len
    date -> out byte[date_len] filled date_len
    desc -> out byte[desc_len] filled desc_len
}
ioctl DRM_IOCTL_GET_UNIQUE on drm -> struct drm_unique {
    inout unique_len
    unique -> out byte[unique_len] filled if_it_fits(unique_len, old unique_len)
}
ioctl DRM_IOCTL_SET_VERSION on drm -> struct drm_set_version {
    in drm_di_major, drm_dd_major
    if old drm_di_major != -1 { in drm_di_minor }
    if old drm_dd_major != -1 { in drm_dd_minor }
    when ret == 0 || ret == -EINVAL { out self }
}
ioctl DRM_IOCTL_GET_CLIENT on drm -> struct drm_client { in idx; out * }
ioctl DRM_IOCTL_GET_STATS on drm -> out struct drm_stats
ioctl DRM_IOCTL_GET_CAP on drm -> struct drm_get_cap {
    in capability
    when ret == 0 || ret == -EINVAL || ret == -EOPNOTSUPP { out .value }
}
ioctl DRM_IOCTL_SET_CLIENT_CAP on drm -> in struct drm_set_client_cap
ioctl DRM_IOCTL_SET_CLIENT_NAME on drm -> in struct drm_set_client_name {
    name -> in byte[name_len]
}

ioctl DRM_IOCTL_GET_MAGIC on drm -> out struct drm_auth
ioctl DRM_IOCTL_AUTH_MAGIC on drm -> in struct drm_auth
ioctl DRM_IOCTL_SET_MASTER, DRM_IOCTL_DROP_MASTER on drm

ioctl DRM_IOCTL_GEM_CLOSE on drm -> struct drm_gem_close {
    in handle
    ignore pad
    releases gem_buffer handle
}
ioctl DRM_IOCTL_GEM_CHANGE_HANDLE on drm -> in struct drm_gem_change_handle {
    if handle != new_handle { releases gem_buffer handle; creates gem_buffer new_handle }
}
ioctl DRM_IOCTL_GEM_FLINK on drm -> struct drm_gem_flink { in handle; out name }
ioctl DRM_IOCTL_GEM_OPEN on drm -> struct drm_gem_open {
    in name
    out handle, size
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_PRIME_HANDLE_TO_FD on drm -> struct drm_prime_handle {
    in handle, flags
    out fd
    creates fd fd
}
ioctl DRM_IOCTL_PRIME_FD_TO_HANDLE on drm -> struct drm_prime_handle {
    in fd
    out handle
    ignore flags
    creates gem_buffer handle
}

# `signal` and `user_data` only come back in the event.
ioctl DRM_IOCTL_WAIT_VBLANK on drm -> union drm_wait_vblank {
    in request.type, request.sequence
    ignore request.signal, reply.type
    out reply.sequence
    if !(old request.type & _DRM_VBLANK_EVENT) {
        when ret == 0 || ret == -EBUSY { out reply.tval_sec, reply.tval_usec }
    }
}
ioctl DRM_IOCTL_CRTC_GET_SEQUENCE on drm -> struct drm_crtc_get_sequence { in crtc_id; out * }
ioctl DRM_IOCTL_CRTC_QUEUE_SEQUENCE on drm -> struct drm_crtc_queue_sequence {
    in crtc_id, flags
    inout sequence
    ignore user_data
}

# drm_read() hands over whole events, each with its length, whatever driver made them.
syscall read on drm(fd fd, buf -> out struct drm_event[] within count filled ret step length {},
                    size count)
