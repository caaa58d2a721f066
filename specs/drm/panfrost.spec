# drivers/gpu/drm/panfrost/panfrost_drv.c and panfrost_perfcnt.c.
include <drm/panfrost_drm.h>
import "../common/devices.spec"
import "common.spec"

fd panfrost any_size = drm && driver("panfrost")

ioctl DRM_IOCTL_PANFROST_GET_PARAM on panfrost -> in struct drm_panfrost_get_param { out .value }
ioctl DRM_IOCTL_PANFROST_CREATE_BO on panfrost -> in struct drm_panfrost_create_bo {
    out handle, offset
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_PANFROST_MMAP_BO on panfrost -> in struct drm_panfrost_mmap_bo { out offset }
ioctl DRM_IOCTL_PANFROST_GET_BO_OFFSET on panfrost -> struct drm_panfrost_get_bo_offset {
    in handle
    out offset
    ignore pad
}
ioctl DRM_IOCTL_PANFROST_MADVISE on panfrost -> in struct drm_panfrost_madvise { out retained }
ioctl DRM_IOCTL_PANFROST_WAIT_BO on panfrost -> in struct drm_panfrost_wait_bo
ioctl DRM_IOCTL_PANFROST_SUBMIT on panfrost -> in struct drm_panfrost_submit {
    in_syncs -> in u32[in_sync_count]
    bo_handles -> in u32[bo_handle_count]
    in jm_ctx_handle, pad
}
ioctl DRM_IOCTL_PANFROST_SET_LABEL_BO on panfrost -> in struct drm_panfrost_set_label_bo {
    label -> in string
}
ioctl DRM_IOCTL_PANFROST_SYNC_BO on panfrost -> in struct drm_panfrost_sync_bo {
    ops -> in struct drm_panfrost_bo_sync_op[op_count]
}
ioctl DRM_IOCTL_PANFROST_QUERY_BO_INFO on panfrost -> struct drm_panfrost_query_bo_info {
    in handle
    out *
}
ioctl DRM_IOCTL_PANFROST_JM_CTX_CREATE on panfrost -> in struct drm_panfrost_jm_ctx_create {
    out handle
    creates gpu_context handle
}
ioctl DRM_IOCTL_PANFROST_JM_CTX_DESTROY on panfrost -> in struct drm_panfrost_jm_ctx_destroy {
    releases gpu_context handle
}

ioctl DRM_IOCTL_PANFROST_PERFCNT_ENABLE on panfrost -> in struct drm_panfrost_perfcnt_enable

# The GPU decides how many blocks there are. Those after the first are seen only as changed values.
const COUNTERS_PER_BLOCK = 64
ioctl DRM_IOCTL_PANFROST_PERFCNT_DUMP on panfrost -> struct drm_panfrost_perfcnt_dump {
    buf_ptr -> out u32[COUNTERS_PER_BLOCK]
    in pad
    out state
}
