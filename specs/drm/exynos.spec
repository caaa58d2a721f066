# drivers/gpu/drm/exynos/exynos_drm_gem.c, exynos_drm_vidi.c, exynos_drm_g2d.c and exynos_drm_ipp.c.
include <drm/exynos_drm.h>
import "../common/devices.spec"
import "common.spec"

fd exynos any_size = drm && driver("exynos")

ioctl DRM_IOCTL_EXYNOS_GEM_CREATE on exynos -> in struct drm_exynos_gem_create {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_EXYNOS_GEM_MAP on exynos -> struct drm_exynos_gem_map {
    in handle
    out offset
    ignore reserved
}
ioctl DRM_IOCTL_EXYNOS_GEM_GET on exynos -> struct drm_exynos_gem_info { in handle; out * }

# An EDID counts its further blocks near the end of its first.
const EDID_BLOCK = 128
const EDID_EXTENSIONS = 126
ioctl DRM_IOCTL_EXYNOS_VIDI_CONNECTION on exynos -> struct drm_exynos_vidi_connection {
    in connection
    if connection { edid -> in byte[(view(u8, edid + EDID_EXTENSIONS) + 1) * EDID_BLOCK] }
    ignore extensions
}

ioctl DRM_IOCTL_EXYNOS_G2D_GET_VER on exynos -> out struct drm_exynos_g2d_get_ver
ioctl DRM_IOCTL_EXYNOS_G2D_SET_CMDLIST on exynos -> in struct drm_exynos_g2d_set_cmdlist {
    cmd -> in struct drm_exynos_g2d_cmd[cmd_nr]
    cmd_buf -> in struct drm_exynos_g2d_cmd[cmd_buf_nr]
    ignore user_data
}
ioctl DRM_IOCTL_EXYNOS_G2D_EXEC on exynos -> in struct drm_exynos_g2d_exec

ioctl DRM_IOCTL_EXYNOS_IPP_GET_RESOURCES on exynos -> struct drm_exynos_ioctl_ipp_get_res {
    inout count_ipps
    ipp_id_ptr -> out u32[count_ipps] filled if_it_fits(count_ipps, old count_ipps)
    ignore reserved
}
ioctl DRM_IOCTL_EXYNOS_IPP_GET_CAPS on exynos -> struct drm_exynos_ioctl_ipp_get_caps {
    in ipp_id
    out capabilities
    inout formats_count
    formats_ptr -> out struct drm_exynos_ipp_format[formats_count] filled (
        if_it_fits(formats_count, old formats_count))
    ignore reserved
}
ioctl DRM_IOCTL_EXYNOS_IPP_GET_LIMITS on exynos -> in struct drm_exynos_ioctl_ipp_get_limits {
    inout limits_count
    limits_ptr -> out struct drm_exynos_ipp_limit[limits_count] filled (
        if_it_fits(limits_count, old limits_count))
}

# A task is a run of structs, each of which starts with its kind. A buffer's later planes count only
# in formats that have them.
const kind_of(id) = id & ~(DRM_EXYNOS_IPP_TASK_TYPE_SOURCE | DRM_EXYNOS_IPP_TASK_TYPE_DESTINATION)
const parameter_size(id) = (
    kind_of(id) == DRM_EXYNOS_IPP_TASK_BUFFER ? sizeof(struct drm_exynos_ipp_task_buffer) :
    kind_of(id) == DRM_EXYNOS_IPP_TASK_RECTANGLE ? sizeof(struct drm_exynos_ipp_task_rect) :
    sizeof(struct drm_exynos_ipp_task_transform))
ioctl DRM_IOCTL_EXYNOS_IPP_COMMIT on exynos -> in struct drm_exynos_ioctl_ipp_commit {
    params_ptr -> u32[] within params_size step parameter_size(value) {
        switch kind_of(value) {
            case DRM_EXYNOS_IPP_TASK_BUFFER {
                self: in struct drm_exynos_ipp_task_buffer {
                    gem_id: in u32
                    offset: in u32
                    pitch: in u32
                }
            }
            case DRM_EXYNOS_IPP_TASK_RECTANGLE {
                self: in struct drm_exynos_ipp_task_rect { ignore reserved }
            }
            default { self: in struct drm_exynos_ipp_task_transform }
        }
    }
    ignore user_data
}
