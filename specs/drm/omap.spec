# drivers/gpu/drm/omapdrm/omap_drv.c.
include <drm/omap_drm.h>
import "../common/devices.spec"
import "common.spec"

fd omap any_size = drm && driver("omapdrm")

# Their handlers are drm_noop() and drm_invalid_op().
unimplemented ioctl DRM_IOCTL_OMAP_SET_PARAM, DRM_IOCTL_OMAP_GEM_CPU_PREP,
    DRM_IOCTL_OMAP_GEM_CPU_FINI on omap

ioctl DRM_IOCTL_OMAP_GET_PARAM on omap -> in struct drm_omap_param { out .value }
ioctl DRM_IOCTL_OMAP_GEM_NEW on omap -> struct drm_omap_gem_new {
    in .size.bytes, flags
    out handle
    ignore __pad
    creates gem_buffer handle size (flags & OMAP_BO_TILED_MASK ? 0 : .size.bytes)
}
ioctl DRM_IOCTL_OMAP_GEM_INFO on omap -> struct drm_omap_gem_info {
    in handle
    out offset, size
    ignore pad, __pad
}
