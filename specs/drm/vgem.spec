# drivers/gpu/drm/vgem/vgem_fence.c.
include <drm/vgem_drm.h>
import "../common/devices.spec"

fd vgem any_size = drm && driver("vgem")
resource vgem_fence "vgem fence"

ioctl DRM_IOCTL_VGEM_FENCE_ATTACH on vgem -> in struct drm_vgem_fence_attach {
    out out_fence
    creates vgem_fence out_fence
}
ioctl DRM_IOCTL_VGEM_FENCE_SIGNAL on vgem -> in struct drm_vgem_fence_signal {
    when ret == 0 || ret == -ETIMEDOUT { releases vgem_fence fence }
}
