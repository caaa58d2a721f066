# drivers/gpu/drm/nova/file.rs.
include <drm/nova_drm.h>
import "../common/devices.spec"
import "common.spec"

fd nova any_size = drm && driver("nova-drm")

ioctl DRM_IOCTL_NOVA_GETPARAM on nova -> in struct drm_nova_getparam { out .value }
ioctl DRM_IOCTL_NOVA_GEM_CREATE on nova -> struct drm_nova_gem_create {
    in size
    out handle
    ignore pad
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_NOVA_GEM_INFO on nova -> struct drm_nova_gem_info {
    in handle
    out size
    ignore pad
}
