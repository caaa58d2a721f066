# drivers/gpu/drm/v3d/v3d_drv.c, v3d_bo.c, v3d_gem.c, v3d_sched.c and v3d_perfmon.c.
include <drm/v3d_drm.h>
import "../common/devices.spec"
import "common.spec"

fd v3d any_size = drm && driver("v3d")

# For a parameter that is a register, the value must start as zero.
ioctl DRM_IOCTL_V3D_GET_PARAM on v3d -> in struct drm_v3d_get_param {
    if param <= DRM_V3D_PARAM_V3D_CORE0_IDENT2 { in .value }
    out .value
}

ioctl DRM_IOCTL_V3D_CREATE_BO on v3d -> in struct drm_v3d_create_bo {
    out handle, offset
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_V3D_MMAP_BO on v3d -> in struct drm_v3d_mmap_bo { out offset }
ioctl DRM_IOCTL_V3D_GET_BO_OFFSET on v3d -> in struct drm_v3d_get_bo_offset { out offset }
ioctl DRM_IOCTL_V3D_WAIT_BO on v3d -> in struct drm_v3d_wait_bo { inout timeout_ns }

# A job with extensions takes its semaphores from them, and not from its own fields.
shape job_extensions = struct drm_v3d_extension linked next {
    in id
    ignore flags
    variant id {
        case DRM_V3D_EXT_ID_MULTI_SYNC {
            self: in struct drm_v3d_multi_sync {
                ignore base
                in_syncs -> struct drm_v3d_sem[in_sync_count] { in handle; ignore * }
                out_syncs -> struct drm_v3d_sem[out_sync_count] { in handle; ignore * }
                if in_sync_count { in wait_stage }
            }
        }
        default { unhandled "extension" id }
    }
}
const is_extended(flags, extensions) = flags & DRM_V3D_SUBMIT_EXTENSION && extensions

ioctl DRM_IOCTL_V3D_SUBMIT_CL on v3d -> in struct drm_v3d_submit_cl {
    bo_handles -> in u32[bo_handle_count]
    if bcl_start != bcl_end { in qma, qms, qts }
    if flags & DRM_V3D_SUBMIT_EXTENSION { extensions -> job_extensions }
    if !is_extended(flags, extensions) {
        in in_sync_rcl, out_sync
        if bcl_start != bcl_end { in in_sync_bcl }
    }
}

const V3D_TFU_COEF0_USECOEF = 1 << 31
ioctl DRM_IOCTL_V3D_SUBMIT_TFU on v3d -> in struct drm_v3d_submit_tfu {
    let coefficients = coef[0] & V3D_TFU_COEF0_USECOEF ? 4 : 1
    coef: in u32[coefficients]
    bo_handles: in u32[] until value == 0
    if flags & DRM_V3D_SUBMIT_EXTENSION { extensions -> job_extensions }
    if !is_extended(flags, extensions) { in in_sync, out_sync }
}
ioctl DRM_IOCTL_V3D_SUBMIT_CSD on v3d -> in struct drm_v3d_submit_csd {
    bo_handles -> in u32[bo_handle_count]
    ignore coef
    if flags & DRM_V3D_SUBMIT_EXTENSION { extensions -> job_extensions }
    if !is_extended(flags, extensions) { in in_sync, out_sync }
}

ioctl DRM_IOCTL_V3D_PERFMON_CREATE on v3d -> in struct drm_v3d_perfmon_create {
    counters: in u8[ncounters]
    out id
    creates perfmon id
}
ioctl DRM_IOCTL_V3D_PERFMON_DESTROY on v3d -> in struct drm_v3d_perfmon_destroy {
    releases perfmon id
}

# Only the monitor knows how many counters it has. Those after the first are seen as changed values.
ioctl DRM_IOCTL_V3D_PERFMON_GET_VALUES on v3d -> in struct drm_v3d_perfmon_get_values {
    values_ptr -> out u64
}
