# i915's buffers, submissions and display: drivers/gpu/drm/i915/i915_driver.c, i915_gem.c,
# i915_user_extensions.c, gem/, display/intel_overlay.c and display/intel_sprite.c.
include <drm/i915_drm.h>
import "../common/devices.spec"
import "common.spec"

fd i915 any_size = drm && driver("i915")

# Their handlers are drm_noop(), drm_invalid_op() and i915_gem_reject_pin_ioctl().
unimplemented ioctl DRM_IOCTL_I915_INIT, DRM_IOCTL_I915_FLUSH, DRM_IOCTL_I915_FLIP,
    DRM_IOCTL_I915_BATCHBUFFER, DRM_IOCTL_I915_IRQ_EMIT, DRM_IOCTL_I915_IRQ_WAIT,
    DRM_IOCTL_I915_SETPARAM, DRM_IOCTL_I915_ALLOC, DRM_IOCTL_I915_FREE, DRM_IOCTL_I915_INIT_HEAP,
    DRM_IOCTL_I915_CMDBUFFER, DRM_IOCTL_I915_DESTROY_HEAP, DRM_IOCTL_I915_SET_VBLANK_PIPE,
    DRM_IOCTL_I915_GET_VBLANK_PIPE, DRM_IOCTL_I915_VBLANK_SWAP, DRM_IOCTL_I915_HWS_ADDR,
    DRM_IOCTL_I915_GEM_INIT, DRM_IOCTL_I915_GEM_EXECBUFFER, DRM_IOCTL_I915_GEM_PIN,
    DRM_IOCTL_I915_GEM_UNPIN, DRM_IOCTL_I915_GEM_ENTERVT, DRM_IOCTL_I915_GEM_LEAVEVT,
    DRM_IOCTL_I915_GET_SPRITE_COLORKEY on i915

ioctl DRM_IOCTL_I915_GETPARAM on i915 -> in struct drm_i915_getparam { .value -> out int }
ioctl DRM_IOCTL_I915_REG_READ on i915 -> in struct drm_i915_reg_read { out val }
ioctl DRM_IOCTL_I915_GEM_GET_APERTURE on i915 -> out struct drm_i915_gem_get_aperture
ioctl DRM_IOCTL_I915_GEM_THROTTLE on i915

ioctl DRM_IOCTL_I915_GEM_CREATE on i915 -> struct drm_i915_gem_create {
    inout size
    out handle
    ignore pad
    creates gem_buffer handle size size
}
since 5.14 ioctl DRM_IOCTL_I915_GEM_CREATE_EXT on i915 -> struct drm_i915_gem_create_ext {
    in flags
    inout size
    out handle
    extensions -> in struct i915_user_extension linked next_extension {
        variant name {
            case I915_GEM_CREATE_EXT_MEMORY_REGIONS {
                self: in struct drm_i915_gem_create_ext_memory_regions {
                    ignore base
                    regions -> in struct drm_i915_gem_memory_class_instance[num_regions]
                }
            }
            since 5.16 case I915_GEM_CREATE_EXT_PROTECTED_CONTENT {
                self: in struct drm_i915_gem_create_ext_protected_content { ignore base }
            }
            case I915_GEM_CREATE_EXT_SET_PAT {
                self: in struct drm_i915_gem_create_ext_set_pat { ignore base, rsvd }
            }
            default { unhandled "extension" name }
        }
    }
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_I915_GEM_USERPTR on i915 -> in struct drm_i915_gem_userptr {
    user_ptr -> user_pages(user_size, !(flags & I915_USERPTR_READ_ONLY))
    out handle
    creates gem_buffer handle size user_size
}

ioctl DRM_IOCTL_I915_GEM_PREAD on i915 -> in struct drm_i915_gem_pread {
    data_ptr -> out byte[size]
    ignore pad
}
ioctl DRM_IOCTL_I915_GEM_PWRITE on i915 -> in struct drm_i915_gem_pwrite {
    data_ptr -> in byte[size]
    ignore pad
}
ioctl DRM_IOCTL_I915_GEM_MMAP on i915 -> in struct drm_i915_gem_mmap {
    out addr_ptr
    ignore pad
    creates mapping addr_ptr size size
}

# One request, whose struct grew. It has no extensions, so that field must be zero.
ioctl DRM_IOCTL_I915_GEM_MMAP_OFFSET, DRM_IOCTL_I915_GEM_MMAP_GTT on i915 ->
    in struct drm_i915_gem_mmap_offset { out offset; ignore pad }

ioctl DRM_IOCTL_I915_GEM_SET_DOMAIN on i915 -> in struct drm_i915_gem_set_domain
ioctl DRM_IOCTL_I915_GEM_SW_FINISH on i915 -> in struct drm_i915_gem_sw_finish
ioctl DRM_IOCTL_I915_GEM_BUSY on i915 -> in struct drm_i915_gem_busy { out busy }
ioctl DRM_IOCTL_I915_GEM_WAIT on i915 -> in struct drm_i915_gem_wait { inout timeout_ns }
ioctl DRM_IOCTL_I915_GEM_MADVISE on i915 -> in struct drm_i915_gem_madvise { out retained }
ioctl DRM_IOCTL_I915_GEM_SET_CACHING on i915 -> in struct drm_i915_gem_caching
ioctl DRM_IOCTL_I915_GEM_GET_CACHING on i915 -> in struct drm_i915_gem_caching { out caching }
ioctl DRM_IOCTL_I915_GEM_GET_TILING on i915 -> struct drm_i915_gem_get_tiling { in handle; out * }
ioctl DRM_IOCTL_I915_GEM_SET_TILING on i915 -> struct drm_i915_gem_set_tiling {
    in handle
    inout tiling_mode
    if tiling_mode != I915_TILING_NONE { in stride }
    out stride, swizzle_mode
}

shape submitted_buffer = in struct drm_i915_gem_exec_object2 {
    relocs_ptr -> in struct drm_i915_gem_relocation_entry[relocation_count]
    if flags & EXEC_OBJECT_PAD_TO_SIZE { in pad_to_size }
    ignore rsvd2
}
shape submit_extensions = in struct i915_user_extension linked next_extension {
    variant name {
        case DRM_I915_GEM_EXECBUFFER_EXT_TIMELINE_FENCES {
            self: in struct drm_i915_gem_execbuffer_ext_timeline_fences {
                ignore base
                handles_ptr -> in struct drm_i915_gem_exec_fence[fence_count]
                values_ptr -> in u64[fence_count]
            }
        }
        default { unhandled "extension" name }
    }
}

# The kernel updates the buffers' and relocations' offsets, which are inputs too. `rsvd1` holds the
# context, and `rsvd2` a fence to wait for below a new one, which only the _WR number copies back.
ioctl DRM_IOCTL_I915_GEM_EXECBUFFER2_WR, DRM_IOCTL_I915_GEM_EXECBUFFER2 on i915 ->
    in struct drm_i915_gem_execbuffer2 {
    buffers_ptr -> submitted_buffer[buffer_count]
    if flags & I915_EXEC_USE_EXTENSIONS {
        cliprects_ptr -> submit_extensions
    } else if flags & I915_EXEC_FENCE_ARRAY {
        cliprects_ptr -> in struct drm_i915_gem_exec_fence[num_cliprects]
    } else {
        in cliprects_ptr
    }
    rsvd1: in u32
    if flags & (I915_EXEC_FENCE_IN | I915_EXEC_FENCE_SUBMIT) { rsvd2: in u32 }
    if flags & I915_EXEC_FENCE_OUT && call.request & IOC_OUT {
        rsvd2: struct fence_pair { ignore awaited; out made; creates fd made }
    }
}
struct fence_pair { s32 awaited; s32 made }

ioctl DRM_IOCTL_I915_GET_PIPE_FROM_CRTC_ID on i915 -> in struct drm_i915_get_pipe_from_crtc_id {
    out pipe
}
ioctl DRM_IOCTL_I915_SET_SPRITE_COLORKEY on i915 -> struct drm_intel_sprite_colorkey {
    in plane_id, flags
    if flags & (I915_SET_COLORKEY_DESTINATION | I915_SET_COLORKEY_SOURCE) { in * }
}
ioctl DRM_IOCTL_I915_OVERLAY_PUT_IMAGE on i915 -> struct drm_intel_overlay_put_image {
    in flags
    if flags & I915_OVERLAY_ENABLE {
        if (flags & I915_OVERLAY_TYPE_MASK) == I915_OVERLAY_YUV_PLANAR {
            in stride_UV, offset_U, offset_V
        }
        in *
    }
}

# The oldest GPUs leave the gamma values alone.
ioctl DRM_IOCTL_I915_OVERLAY_ATTRS on i915 -> struct drm_intel_overlay_attrs {
    in flags
    if !(flags & I915_OVERLAY_UPDATE_ATTRS) {
        out color_key, brightness, contrast, saturation
        out gamma0, gamma1, gamma2, gamma3, gamma4, gamma5
    } else {
        in color_key, brightness, contrast, saturation
        if flags & I915_OVERLAY_UPDATE_GAMMA { in gamma0, gamma1, gamma2, gamma3, gamma4, gamma5 }
    }
}
