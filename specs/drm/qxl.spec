# drivers/gpu/drm/qxl/qxl_ioctl.c.
include <drm/qxl_drm.h>
import "../common/devices.spec"
import "common.spec"

fd qxl any_size = drm && driver("qxl")

ioctl DRM_IOCTL_QXL_GETPARAM on qxl -> in struct drm_qxl_getparam { out .value }
ioctl DRM_IOCTL_QXL_CLIENTCAP on qxl -> in struct drm_qxl_clientcap { ignore pad }
ioctl DRM_IOCTL_QXL_ALLOC on qxl -> in struct drm_qxl_alloc {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_QXL_ALLOC_SURF on qxl -> in struct drm_qxl_alloc_surf {
    out handle
    ignore pad
    creates gem_buffer handle
}
ioctl DRM_IOCTL_QXL_MAP on qxl -> struct drm_qxl_map { in handle; out offset; ignore pad }
ioctl DRM_IOCTL_QXL_UPDATE_AREA on qxl -> in struct drm_qxl_update_area { ignore pad }

# A command is a union that the host picks from, so its bytes need only be there.
ioctl DRM_IOCTL_QXL_EXECBUFFER on qxl -> in struct drm_qxl_execbuffer {
    commands -> in struct drm_qxl_command[commands_num] {
        when false { command -> out byte[command_size] }
        relocs -> in struct drm_qxl_reloc[relocs_num] {
            if reloc_type == QXL_RELOC_TYPE_BO || src_handle { in src_offset }
            ignore pad
        }
        ignore pad
    }
    ignore flags
}
