# Arm's Ethos-U: drivers/accel/ethosu/ethosu_drv.c, ethosu_job.c and ethosu_perfmon.c.
include <drm/ethosu_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd ethosu any_size = drm && driver("ethosu")

# With no pointer, only the size comes back. Room past the kernel's own struct is cleared.
ioctl DRM_IOCTL_ETHOSU_DEV_QUERY on ethosu -> struct drm_ethosu_dev_query {
    in type, pointer
    if pointer { in size; pointer -> out byte[old size] } else { out size }
}

ioctl DRM_IOCTL_ETHOSU_BO_CREATE on ethosu -> in struct drm_ethosu_bo_create {
    inout size
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ETHOSU_CMDSTREAM_BO_CREATE on ethosu -> in struct drm_ethosu_cmdstream_bo_create {
    data -> in byte[size]
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ETHOSU_BO_MMAP_OFFSET on ethosu -> in struct drm_ethosu_bo_mmap_offset {
    out offset
}
ioctl DRM_IOCTL_ETHOSU_BO_WAIT on ethosu -> in struct drm_ethosu_bo_wait
ioctl DRM_IOCTL_ETHOSU_SUBMIT on ethosu -> in struct drm_ethosu_submit {
    jobs -> in struct drm_ethosu_job[job_count]
}

ioctl DRM_IOCTL_ETHOSU_PERFMON_CREATE on ethosu -> in struct drm_ethosu_perfmon_create {
    counters: in u16[ncounters]
    out id
    creates perfmon id
}
ioctl DRM_IOCTL_ETHOSU_PERFMON_DESTROY on ethosu -> in struct drm_ethosu_perfmon_destroy {
    ignore pad
    releases perfmon id
}
ioctl DRM_IOCTL_ETHOSU_PERFMON_SET_GLOBAL on ethosu -> in struct drm_ethosu_perfmon_set_global

# Only the monitor knows how many counters it has. Those after the first are seen as changed values.
ioctl DRM_IOCTL_ETHOSU_PERFMON_GET_VALUES on ethosu -> in struct drm_ethosu_perfmon_get_values {
    values_ptr -> out u64
}
