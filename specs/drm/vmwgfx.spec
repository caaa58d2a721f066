# VMware's SVGA: drivers/gpu/drm/vmwgfx/vmwgfx_ioctl.c, vmwgfx_bo.c, vmwgfx_gem.c, vmwgfx_surface.c,
# vmwgfx_context.c, vmwgfx_shader.c, vmwgfx_execbuf.c, vmwgfx_fence.c, vmwgfx_kms.c,
# vmwgfx_overlay.c and vmwgfx_msg.c.
include <drm/vmwgfx_drm.h>
import "../common/devices.spec"
import "common.spec"

fd vmwgfx any_size = drm && driver("vmwgfx")
resource shader "GPU shader"

# The header has only the commands' indexes. The size and direction do not matter to the match.
const vmw_request(command) = _IOWR(DRM_IOCTL_BASE, DRM_COMMAND_BASE + command, u64)
const DRM_IOCTL_VMW_GET_PARAM = vmw_request(DRM_VMW_GET_PARAM)
const DRM_IOCTL_VMW_ALLOC_BO = vmw_request(DRM_VMW_ALLOC_BO)
const DRM_IOCTL_VMW_HANDLE_CLOSE = vmw_request(DRM_VMW_HANDLE_CLOSE)
const DRM_IOCTL_VMW_CURSOR_BYPASS = vmw_request(DRM_VMW_CURSOR_BYPASS)
const DRM_IOCTL_VMW_CONTROL_STREAM = vmw_request(DRM_VMW_CONTROL_STREAM)
const DRM_IOCTL_VMW_CLAIM_STREAM = vmw_request(DRM_VMW_CLAIM_STREAM)
const DRM_IOCTL_VMW_UNREF_STREAM = vmw_request(DRM_VMW_UNREF_STREAM)
const DRM_IOCTL_VMW_CREATE_CONTEXT = vmw_request(DRM_VMW_CREATE_CONTEXT)
const DRM_IOCTL_VMW_UNREF_CONTEXT = vmw_request(DRM_VMW_UNREF_CONTEXT)
const DRM_IOCTL_VMW_CREATE_SURFACE = vmw_request(DRM_VMW_CREATE_SURFACE)
const DRM_IOCTL_VMW_UNREF_SURFACE = vmw_request(DRM_VMW_UNREF_SURFACE)
const DRM_IOCTL_VMW_REF_SURFACE = vmw_request(DRM_VMW_REF_SURFACE)
const DRM_IOCTL_VMW_EXECBUF = vmw_request(DRM_VMW_EXECBUF)
const DRM_IOCTL_VMW_GET_3D_CAP = vmw_request(DRM_VMW_GET_3D_CAP)
const DRM_IOCTL_VMW_FENCE_WAIT = vmw_request(DRM_VMW_FENCE_WAIT)
const DRM_IOCTL_VMW_FENCE_SIGNALED = vmw_request(DRM_VMW_FENCE_SIGNALED)
const DRM_IOCTL_VMW_FENCE_UNREF = vmw_request(DRM_VMW_FENCE_UNREF)
const DRM_IOCTL_VMW_FENCE_EVENT = vmw_request(DRM_VMW_FENCE_EVENT)
const DRM_IOCTL_VMW_PRESENT = vmw_request(DRM_VMW_PRESENT)
const DRM_IOCTL_VMW_PRESENT_READBACK = vmw_request(DRM_VMW_PRESENT_READBACK)
const DRM_IOCTL_VMW_UPDATE_LAYOUT = vmw_request(DRM_VMW_UPDATE_LAYOUT)
const DRM_IOCTL_VMW_CREATE_SHADER = vmw_request(DRM_VMW_CREATE_SHADER)
const DRM_IOCTL_VMW_UNREF_SHADER = vmw_request(DRM_VMW_UNREF_SHADER)
const DRM_IOCTL_VMW_GB_SURFACE_CREATE = vmw_request(DRM_VMW_GB_SURFACE_CREATE)
const DRM_IOCTL_VMW_GB_SURFACE_REF = vmw_request(DRM_VMW_GB_SURFACE_REF)
const DRM_IOCTL_VMW_SYNCCPU = vmw_request(DRM_VMW_SYNCCPU)
const DRM_IOCTL_VMW_CREATE_EXTENDED_CONTEXT = vmw_request(DRM_VMW_CREATE_EXTENDED_CONTEXT)
const DRM_IOCTL_VMW_GB_SURFACE_CREATE_EXT = vmw_request(DRM_VMW_GB_SURFACE_CREATE_EXT)
const DRM_IOCTL_VMW_GB_SURFACE_REF_EXT = vmw_request(DRM_VMW_GB_SURFACE_REF_EXT)
const DRM_IOCTL_VMW_MSG = vmw_request(DRM_VMW_MSG)
const DRM_IOCTL_VMW_MKSSTAT_RESET = vmw_request(DRM_VMW_MKSSTAT_RESET)
const DRM_IOCTL_VMW_MKSSTAT_ADD = vmw_request(DRM_VMW_MKSSTAT_ADD)
const DRM_IOCTL_VMW_MKSSTAT_REMOVE = vmw_request(DRM_VMW_MKSSTAT_REMOVE)

ioctl DRM_IOCTL_VMW_GET_PARAM on vmwgfx -> struct drm_vmw_getparam_arg {
    in param
    out .value
    ignore pad64
}

# The kernel may have fewer bytes to give, and does not say how many it gave.
ioctl DRM_IOCTL_VMW_GET_3D_CAP on vmwgfx -> in struct drm_vmw_get_3d_cap_arg {
    buffer -> shared byte[max_size]
}

ioctl DRM_IOCTL_VMW_ALLOC_BO on vmwgfx -> union drm_vmw_alloc_bo_arg {
    in req.size
    out rep.map_handle, rep.handle, rep.cur_gmr_id, rep.cur_gmr_offset
    ignore req.pad64, rep.pad64
    creates gem_buffer rep.handle size old req.size
}
ioctl DRM_IOCTL_VMW_HANDLE_CLOSE on vmwgfx -> in struct drm_vmw_handle_close_arg {
    ignore pad64
    releases gem_buffer handle
}
ioctl DRM_IOCTL_VMW_SYNCCPU on vmwgfx -> in struct drm_vmw_synccpu_arg { ignore pad64 }

ioctl DRM_IOCTL_VMW_CREATE_CONTEXT on vmwgfx -> struct drm_vmw_context_arg {
    out cid
    ignore pad64
    creates gpu_context cid
}
ioctl DRM_IOCTL_VMW_CREATE_EXTENDED_CONTEXT on vmwgfx -> union drm_vmw_extended_context_arg {
    in req
    out rep.cid
    ignore rep.pad64
    creates gpu_context rep.cid
}
ioctl DRM_IOCTL_VMW_UNREF_CONTEXT on vmwgfx -> in struct drm_vmw_context_arg {
    ignore pad64
    releases gpu_context cid
}
ioctl DRM_IOCTL_VMW_CREATE_SHADER on vmwgfx -> in struct drm_vmw_shader_create_arg {
    if buffer_handle != NO_BUFFER { in offset }
    out shader_handle
    creates shader shader_handle
}
ioctl DRM_IOCTL_VMW_UNREF_SHADER on vmwgfx -> in struct drm_vmw_shader_arg {
    ignore pad64
    releases shader handle
}

# A surface's handle counts its references, so surfaces are not tracked.
const NO_BUFFER = 0xffffffff
shape extent = in struct drm_vmw_size { ignore pad64 }
shape backed_surface = in struct drm_vmw_gb_surface_create_req {
    base_size: extent
    ignore autogen_filter
}
ioctl DRM_IOCTL_VMW_CREATE_SURFACE on vmwgfx -> union drm_vmw_surface_create_arg {
    req {
        size_addr -> extent[sum(u32, &mip_levels, DRM_VMW_MAX_SURFACE_FACES)]
        ignore shareable
        in *
    }
    out rep.sid
    ignore rep.handle_type
}
ioctl DRM_IOCTL_VMW_REF_SURFACE on vmwgfx -> union drm_vmw_surface_reference_arg {
    in req
    rep { out flags, format, mip_levels; size_addr -> out struct drm_vmw_size; ignore * }
}
ioctl DRM_IOCTL_VMW_UNREF_SURFACE on vmwgfx -> in struct drm_vmw_surface_arg { ignore handle_type }
ioctl DRM_IOCTL_VMW_GB_SURFACE_CREATE on vmwgfx -> union drm_vmw_gb_surface_create_arg {
    req: backed_surface
    out rep
}
ioctl DRM_IOCTL_VMW_GB_SURFACE_CREATE_EXT on vmwgfx -> union drm_vmw_gb_surface_create_ext_arg {
    req { base: backed_surface; ignore version, must_be_zero; in * }
    out rep
}
ioctl DRM_IOCTL_VMW_GB_SURFACE_REF on vmwgfx -> union drm_vmw_gb_surface_reference_arg {
    in req
    out rep
}
ioctl DRM_IOCTL_VMW_GB_SURFACE_REF_EXT on vmwgfx -> union drm_vmw_gb_surface_reference_ext_arg {
    in req
    out rep
}

# Commands are structs of the device's, with holes and unused fields, so only their headers count.
struct svga_command { u32 id; u32 size }
const FIRST_3D_COMMAND = 1040
ioctl DRM_IOCTL_VMW_EXECBUF on vmwgfx -> struct drm_vmw_execbuf_arg {
    in command_size, version, flags
    commands -> struct svga_command[] within command_size step sizeof(self) + size until (
        id < FIRST_3D_COMMAND) {
        in id
        if id >= FIRST_3D_COMMAND { in size }
    }
    fence_rep -> out struct drm_vmw_fence_rep
    if version > 1 { in context_handle }
    if flags & DRM_VMW_EXECBUF_FLAG_IMPORT_FENCE_FD { in imported_fence_fd }
    if fence_rep && flags & DRM_VMW_EXECBUF_FLAG_EXPORT_FENCE_FD {
        creates fd view(struct drm_vmw_fence_rep, fence_rep).fd
    }
    ignore throttle_us
}

ioctl DRM_IOCTL_VMW_FENCE_WAIT on vmwgfx -> struct drm_vmw_fence_wait_arg {
    in handle, lazy, wait_options
    inout cookie_valid
    if cookie_valid { in kernel_cookie } else { in timeout_us }
    out kernel_cookie
    ignore flags, pad64
}
ioctl DRM_IOCTL_VMW_FENCE_SIGNALED on vmwgfx -> struct drm_vmw_fence_signaled_arg {
    in handle, flags
    out signaled, passed_seqno, signaled_flags
    ignore pad64
}
ioctl DRM_IOCTL_VMW_FENCE_UNREF on vmwgfx -> in struct drm_vmw_fence_arg { ignore pad64 }
ioctl DRM_IOCTL_VMW_FENCE_EVENT on vmwgfx -> in struct drm_vmw_fence_event_arg {
    fence_rep -> out struct drm_vmw_fence_rep
    ignore user_data
}

ioctl DRM_IOCTL_VMW_PRESENT on vmwgfx -> in struct drm_vmw_present_arg {
    clips_ptr -> in struct drm_vmw_rect[num_clips]
    ignore pad64
}
ioctl DRM_IOCTL_VMW_PRESENT_READBACK on vmwgfx -> in struct drm_vmw_present_readback_arg {
    clips_ptr -> in struct drm_vmw_rect[num_clips]
    fence_rep -> out struct drm_vmw_fence_rep
}
ioctl DRM_IOCTL_VMW_UPDATE_LAYOUT on vmwgfx -> in struct drm_vmw_update_layout_arg {
    rects -> in struct drm_vmw_rect[num_outputs]
    ignore pad64
}
ioctl DRM_IOCTL_VMW_CURSOR_BYPASS on vmwgfx -> struct drm_vmw_cursor_bypass_arg {
    in flags, xhot, yhot
    if !(flags & DRM_VMW_CURSOR_BYPASS_ALL) { in crtc_id }
    ignore xpos, ypos
}

ioctl DRM_IOCTL_VMW_CLAIM_STREAM on vmwgfx -> struct drm_vmw_stream_arg {
    out stream_id
    ignore pad64
}
ioctl DRM_IOCTL_VMW_UNREF_STREAM on vmwgfx -> in struct drm_vmw_stream_arg { ignore pad64 }
ioctl DRM_IOCTL_VMW_CONTROL_STREAM on vmwgfx -> struct drm_vmw_control_stream_arg {
    in stream_id, enabled
    if enabled { in * }
    ignore pad64
}

# The kernel sets the length only if there is a reply.
ioctl DRM_IOCTL_VMW_MSG on vmwgfx -> struct drm_vmw_msg_arg {
    send -> in string
    in send_only
    if !send_only {
        in receive
        out receive_len
        if receive_len != old receive_len { receive -> out byte[receive_len] }
    }
}
ioctl DRM_IOCTL_VMW_MKSSTAT_RESET on vmwgfx { ignore arg }
ioctl DRM_IOCTL_VMW_MKSSTAT_ADD on vmwgfx -> in struct drm_vmw_mksstat_add_arg {
    description -> in string
    out id
}
ioctl DRM_IOCTL_VMW_MKSSTAT_REMOVE on vmwgfx -> in struct drm_vmw_mksstat_remove_arg
