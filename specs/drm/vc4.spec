# drivers/gpu/drm/vc4/vc4_drv.c, vc4_bo.c, vc4_gem.c, vc4_render_cl.c and vc4_perfmon.c.
include <drm/vc4_drm.h>
import "../common/devices.spec"
import "common.spec"

fd vc4 any_size = drm && driver("vc4")

ioctl DRM_IOCTL_VC4_GET_PARAM on vc4 -> in struct drm_vc4_get_param { out .value }

ioctl DRM_IOCTL_VC4_CREATE_BO on vc4 -> struct drm_vc4_create_bo {
    in size
    out handle
    ignore flags, pad
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_VC4_CREATE_SHADER_BO on vc4 -> in struct drm_vc4_create_shader_bo {
    data -> in byte[size]
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_VC4_MMAP_BO on vc4 -> struct drm_vc4_mmap_bo { in handle; out offset; ignore flags }
ioctl DRM_IOCTL_VC4_SET_TILING on vc4 -> in struct drm_vc4_set_tiling

# `modifier` must start as zero.
ioctl DRM_IOCTL_VC4_GET_TILING on vc4 -> in struct drm_vc4_get_tiling { inout modifier }
ioctl DRM_IOCTL_VC4_LABEL_BO on vc4 -> in struct drm_vc4_label_bo { name -> in string[len + 1] }
ioctl DRM_IOCTL_VC4_GEM_MADVISE on vc4 -> in struct drm_vc4_gem_madvise { out retained }
ioctl DRM_IOCTL_VC4_WAIT_BO on vc4 -> in struct drm_vc4_wait_bo { inout timeout_ns }
ioctl DRM_IOCTL_VC4_WAIT_SEQNO on vc4 -> in struct drm_vc4_wait_seqno { inout timeout_ns }

const NO_BUFFER = 0xffffffff
shape surface(bits_always_count) = in struct drm_vc4_submit_rcl_surface {
    if hindex != NO_BUFFER { in offset }
    if hindex != NO_BUFFER || bits_always_count { in bits }
}

ioctl DRM_IOCTL_VC4_SUBMIT_CL on vc4 -> in struct drm_vc4_submit_cl {
    bo_handles -> in u32[bo_handle_count]
    bin_cl -> in byte[bin_cl_size]
    if bin_cl_size {
        in shader_rec_size, shader_rec_count, uniforms_size
        shader_rec -> in byte[shader_rec_size]
        uniforms -> in byte[uniforms_size]
    }
    color_read: surface(false)
    zs_read: surface(false)
    zs_write: surface(false)
    color_write: surface(true)
    msaa_color_write: surface(true)
    msaa_zs_write: surface(true)
    if flags & VC4_SUBMIT_CL_USE_CLEAR_COLOR { in clear_color, clear_z, clear_s }
    out seqno
    ignore pad
}

# With too little room, only the count comes back.
ioctl DRM_IOCTL_VC4_GET_HANG_STATE on vc4 -> struct drm_vc4_get_hang_state {
    inout bo_count
    bo -> out struct drm_vc4_get_hang_state_bo[bo_count] filled if_it_fits(bo_count, old bo_count) {
        creates gem_buffer handle size size
    }
    if new bo_count <= old bo_count { out * }
}

ioctl DRM_IOCTL_VC4_PERFMON_CREATE on vc4 -> in struct drm_vc4_perfmon_create {
    events: in u8[ncounters]
    out id
    creates perfmon id
}
ioctl DRM_IOCTL_VC4_PERFMON_DESTROY on vc4 -> in struct drm_vc4_perfmon_destroy {
    releases perfmon id
}

# Only the monitor knows how many counters it has. Those after the first are seen as changed values.
ioctl DRM_IOCTL_VC4_PERFMON_GET_VALUES on vc4 -> in struct drm_vc4_perfmon_get_values {
    values_ptr -> out u64
}
