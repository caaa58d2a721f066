# Sync objects: drivers/gpu/drm/drm_syncobj.c.
include <drm/drm.h>
import "../common/devices.spec"
import "common.spec"

ioctl DRM_IOCTL_SYNCOBJ_CREATE on drm -> struct drm_syncobj_create {
    in flags
    out handle
    creates syncobj handle
}
ioctl DRM_IOCTL_SYNCOBJ_DESTROY on drm -> in struct drm_syncobj_destroy { releases syncobj handle }
ioctl DRM_IOCTL_SYNCOBJ_HANDLE_TO_FD on drm -> in struct drm_syncobj_handle {
    out fd
    if flags & DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_TIMELINE ||
       !(flags & DRM_SYNCOBJ_HANDLE_TO_FD_FLAGS_EXPORT_SYNC_FILE) { in point }
    creates fd fd
}
ioctl DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE on drm -> in struct drm_syncobj_handle {
    if flags & DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE {
        in handle
        if flags & DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_TIMELINE { in point }
    } else {
        in point
        out handle
        creates syncobj handle
    }
}
ioctl DRM_IOCTL_SYNCOBJ_TRANSFER on drm -> in struct drm_syncobj_transfer
ioctl DRM_IOCTL_SYNCOBJ_EVENTFD on drm -> in struct drm_syncobj_eventfd

ioctl DRM_IOCTL_SYNCOBJ_WAIT on drm -> in struct drm_syncobj_wait {
    handles -> in u32[count_handles]
    if flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_DEADLINE { in deadline_nsec }
    out first_signaled
    ignore pad
}
ioctl DRM_IOCTL_SYNCOBJ_TIMELINE_WAIT on drm -> in struct drm_syncobj_timeline_wait {
    handles -> in u32[count_handles]
    points -> in u64[count_handles]
    if flags & DRM_SYNCOBJ_WAIT_FLAGS_WAIT_DEADLINE { in deadline_nsec }
    out first_signaled
    ignore pad
}
ioctl DRM_IOCTL_SYNCOBJ_RESET, DRM_IOCTL_SYNCOBJ_SIGNAL on drm -> in struct drm_syncobj_array {
    handles -> in u32[count_handles]
}
ioctl DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL on drm -> in struct drm_syncobj_timeline_array {
    handles -> in u32[count_handles]
    points -> in u64[count_handles]
}
ioctl DRM_IOCTL_SYNCOBJ_QUERY on drm -> in struct drm_syncobj_timeline_array {
    handles -> in u32[count_handles]
    points -> out u64[count_handles]
}
