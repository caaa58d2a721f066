# drivers/gpu/drm/v3d/v3d_drv.c, v3d_bo.c, v3d_submit.c, v3d_sched.c and v3d_perfmon.c.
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

shape job_semaphores = in struct drm_v3d_multi_sync {
    ignore base
    in_syncs -> struct drm_v3d_sem[in_sync_count] { in handle; ignore * }
    out_syncs -> struct drm_v3d_sem[out_sync_count] { in handle; ignore * }
    if in_sync_count { in wait_stage }
}

# A job with extensions takes its semaphores from them, and not from its own fields.
shape job_extensions = struct drm_v3d_extension linked next {
    in id
    ignore flags
    variant id {
        case DRM_V3D_EXT_ID_MULTI_SYNC { self: job_semaphores }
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

# Only version 7.1 of the GPU reads `v71`.
const V3D_TFU_COEF0_USECOEF = 1 << 31
ioctl DRM_IOCTL_V3D_SUBMIT_TFU on v3d -> in struct drm_v3d_submit_tfu {
    let coefficients = coef[0] & V3D_TFU_COEF0_USECOEF ? 4 : 1
    coef: in u32[coefficients]
    ignore v71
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

shape perfmon_lists(count, perfmons) = u64[count] { value -> in u32[perfmons] }
shape cpu_job = struct drm_v3d_extension linked next {
    in id
    ignore flags
    variant id {
        case DRM_V3D_EXT_ID_MULTI_SYNC { self: job_semaphores }
        case DRM_V3D_EXT_ID_CPU_INDIRECT_CSD {
            self: in struct drm_v3d_indirect_csd {
                ignore base
                submit { in cfg, bo_handle_count; bo_handles -> in u32[bo_handle_count]; ignore * }
            }
        }
        case DRM_V3D_EXT_ID_CPU_TIMESTAMP_QUERY {
            self: in struct drm_v3d_timestamp_query {
                ignore base
                offsets -> in u32[count]
                syncs -> in u32[count]
            }
        }
        case DRM_V3D_EXT_ID_CPU_RESET_TIMESTAMP_QUERY {
            self: in struct drm_v3d_reset_timestamp_query { ignore base; syncs -> in u32[count] }
        }
        case DRM_V3D_EXT_ID_CPU_COPY_TIMESTAMP_QUERY {
            self: in struct drm_v3d_copy_timestamp_query {
                ignore base
                offsets -> in u32[count]
                syncs -> in u32[count]
            }
        }
        case DRM_V3D_EXT_ID_CPU_RESET_PERFORMANCE_QUERY {
            self: in struct drm_v3d_reset_performance_query {
                ignore base
                syncs -> in u32[count]
                kperfmon_ids -> perfmon_lists(count, nperfmons)
            }
        }
        case DRM_V3D_EXT_ID_CPU_COPY_PERFORMANCE_QUERY {
            self: in struct drm_v3d_copy_performance_query {
                ignore base
                syncs -> in u32[count]
                kperfmon_ids -> perfmon_lists(count, nperfmons)
            }
        }
        default { unhandled "extension" id }
    }
}
ioctl DRM_IOCTL_V3D_SUBMIT_CPU on v3d -> in struct drm_v3d_submit_cpu {
    bo_handles -> in u32[bo_handle_count]
    if flags & DRM_V3D_SUBMIT_EXTENSION { extensions -> cpu_job }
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
ioctl DRM_IOCTL_V3D_PERFMON_GET_COUNTER on v3d -> in struct drm_v3d_perfmon_get_counter {
    name: out string
    category: out string
    description: out string
}
ioctl DRM_IOCTL_V3D_PERFMON_SET_GLOBAL on v3d -> in struct drm_v3d_perfmon_set_global
