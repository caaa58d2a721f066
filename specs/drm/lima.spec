# drivers/gpu/drm/lima/lima_drv.c and lima_pp.c.
include <drm/lima_drm.h>
import "../common/devices.spec"
import "common.spec"

fd lima any_size = drm && driver("lima")

ioctl DRM_IOCTL_LIMA_GET_PARAM on lima -> in struct drm_lima_get_param { out .value }
ioctl DRM_IOCTL_LIMA_GEM_CREATE on lima -> in struct drm_lima_gem_create {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_LIMA_GEM_INFO on lima -> struct drm_lima_gem_info { in handle; out va, offset }
ioctl DRM_IOCTL_LIMA_GEM_WAIT on lima -> in struct drm_lima_gem_wait

# Nothing is copied in for this request, so the kernel's test of `_pad` never sees the program's.
ioctl DRM_IOCTL_LIMA_CTX_CREATE on lima -> out struct drm_lima_ctx_create { creates gpu_context id }
ioctl DRM_IOCTL_LIMA_CTX_FREE on lima -> in struct drm_lima_ctx_free { releases gpu_context id }

# The kernel sets two of the frame's registers itself, for each pixel processor.
const LIMA_PP_FRAME = 0x00
const LIMA_PP_STACK = 0x30
shape pixel_registers = u32[LIMA_PP_FRAME_REG_NUM] {
    if index * 4 != LIMA_PP_FRAME && index * 4 != LIMA_PP_STACK { in value }
}

ioctl DRM_IOCTL_LIMA_GEM_SUBMIT on lima -> in struct drm_lima_gem_submit {
    bos -> in struct drm_lima_gem_submit_bo[nr_bos]
    if pipe == LIMA_PIPE_GP {
        frame -> in struct drm_lima_gp_frame within frame_size
    } else if frame_size == sizeof(struct drm_lima_m400_pp_frame) {
        frame -> in struct drm_lima_m400_pp_frame {
            frame: pixel_registers
            plbu_array_address: in u32[num_pp]
            fragment_stack_address: in u32[num_pp]
        }
    } else if frame_size == sizeof(struct drm_lima_m450_pp_frame) {
        frame -> in struct drm_lima_m450_pp_frame {
            frame: pixel_registers
            if use_dlbu { in dlbu_regs } else { plbu_array_address: in u32[num_pp] }
            fragment_stack_address: in u32[num_pp]
        }
    }
}
