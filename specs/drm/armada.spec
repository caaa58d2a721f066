# drivers/gpu/drm/armada/armada_gem.c.
include <drm/armada_drm.h>
import "../common/devices.spec"
import "common.spec"

fd armada any_size = drm && driver("armada-drm")

ioctl DRM_IOCTL_ARMADA_GEM_CREATE on armada -> in struct drm_armada_gem_create {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_ARMADA_GEM_MMAP on armada -> in struct drm_armada_gem_mmap {
    out addr
    ignore pad
    creates mapping addr size size
}
ioctl DRM_IOCTL_ARMADA_GEM_PWRITE on armada -> in struct drm_armada_gem_pwrite {
    .ptr -> in byte[size]
}
