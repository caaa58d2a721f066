# drivers/gpu/drm/radeon/radeon_kms.c, radeon_gem.c and radeon_cs.c.
include <drm/radeon_drm.h>
import "../common/devices.spec"
import "common.spec"

fd radeon any_size = drm && driver("radeon")

# The requests from before kernel modesetting all fail, as do these two of GEM's.
unimplemented ioctl DRM_IOCTL_RADEON_CP_INIT, DRM_IOCTL_RADEON_CP_START, DRM_IOCTL_RADEON_CP_STOP,
    DRM_IOCTL_RADEON_CP_RESET, DRM_IOCTL_RADEON_CP_IDLE, DRM_IOCTL_RADEON_CP_RESUME,
    DRM_IOCTL_RADEON_RESET, DRM_IOCTL_RADEON_FULLSCREEN, DRM_IOCTL_RADEON_SWAP,
    DRM_IOCTL_RADEON_CLEAR, DRM_IOCTL_RADEON_VERTEX, DRM_IOCTL_RADEON_VERTEX2,
    DRM_IOCTL_RADEON_INDICES, DRM_IOCTL_RADEON_TEXTURE, DRM_IOCTL_RADEON_STIPPLE,
    DRM_IOCTL_RADEON_INDIRECT, DRM_IOCTL_RADEON_CMDBUF, DRM_IOCTL_RADEON_GETPARAM,
    DRM_IOCTL_RADEON_SETPARAM, DRM_IOCTL_RADEON_FLIP, DRM_IOCTL_RADEON_ALLOC, DRM_IOCTL_RADEON_FREE,
    DRM_IOCTL_RADEON_INIT_HEAP, DRM_IOCTL_RADEON_IRQ_EMIT, DRM_IOCTL_RADEON_IRQ_WAIT,
    DRM_IOCTL_RADEON_SURF_ALLOC, DRM_IOCTL_RADEON_SURF_FREE on radeon
unimplemented ioctl DRM_IOCTL_RADEON_GEM_PREAD, DRM_IOCTL_RADEON_GEM_PWRITE on radeon

ioctl DRM_IOCTL_RADEON_INFO on radeon -> struct drm_radeon_info {
    in request
    ignore pad
    switch request {
        case RADEON_INFO_CRTC_FROM_ID, RADEON_INFO_WANT_HYPERZ, RADEON_INFO_WANT_CMASK,
             RADEON_INFO_RING_WORKING, RADEON_INFO_READ_REG { .value -> inout u32 }
        case RADEON_INFO_TIMESTAMP, RADEON_INFO_NUM_BYTES_MOVED, RADEON_INFO_VRAM_USAGE,
             RADEON_INFO_GTT_USAGE { .value -> out u64 }
        case RADEON_INFO_SI_TILE_MODE_ARRAY { .value -> out u32[32] }
        case RADEON_INFO_CIK_MACROTILE_MODE_ARRAY { .value -> out u32[16] }
        default { .value -> out u32 }
    }
}

ioctl DRM_IOCTL_RADEON_GEM_INFO on radeon -> out struct drm_radeon_gem_info
ioctl DRM_IOCTL_RADEON_GEM_CREATE on radeon -> in struct drm_radeon_gem_create {
    inout size
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_RADEON_GEM_USERPTR on radeon -> in struct drm_radeon_gem_userptr {
    addr -> user_pages(size, !(flags & RADEON_GEM_USERPTR_READONLY))
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_RADEON_GEM_MMAP on radeon -> struct drm_radeon_gem_mmap {
    in handle
    out addr_ptr
    ignore *
}
ioctl DRM_IOCTL_RADEON_GEM_SET_DOMAIN on radeon -> in struct drm_radeon_gem_set_domain {
    if !write_domain { in read_domains }
}
ioctl DRM_IOCTL_RADEON_GEM_WAIT_IDLE on radeon -> in struct drm_radeon_gem_wait_idle { ignore pad }
ioctl DRM_IOCTL_RADEON_GEM_BUSY on radeon -> struct drm_radeon_gem_busy {
    in handle
    when ret == 0 || ret == -EBUSY { out domain }
}
ioctl DRM_IOCTL_RADEON_GEM_SET_TILING on radeon -> in struct drm_radeon_gem_set_tiling
ioctl DRM_IOCTL_RADEON_GEM_GET_TILING on radeon -> struct drm_radeon_gem_get_tiling {
    in handle
    out *
}
ioctl DRM_IOCTL_RADEON_GEM_VA on radeon -> in struct drm_radeon_gem_va { inout operation, offset }
ioctl DRM_IOCTL_RADEON_GEM_OP on radeon -> in struct drm_radeon_gem_op {
    if op == RADEON_GEM_OP_GET_INITIAL_DOMAIN { out .value } else { in .value }
}

shape chunk = in struct drm_radeon_cs_chunk {
    switch chunk_id {
        case RADEON_CHUNK_ID_IB, RADEON_CHUNK_ID_CONST_IB { chunk_data -> in u32[length_dw] }
        case RADEON_CHUNK_ID_FLAGS { chunk_data -> in u32[min(length_dw, 3)] }
        case RADEON_CHUNK_ID_RELOCS {
            chunk_data -> in struct drm_radeon_cs_reloc[length_dw / 4] {
                if !write_domain { in read_domains }
            }
        }
        default { when false { chunk_data -> out u32[length_dw] } }
    }
}
ioctl DRM_IOCTL_RADEON_CS on radeon -> struct drm_radeon_cs {
    in num_chunks
    chunks -> u64[num_chunks] { value -> chunk }
    ignore *
}
