# drivers/gpu/drm/tegra/drm.c, uapi.c and submit.c.
include <drm/tegra_drm.h>
import "../common/devices.spec"
import "common.spec"

fd tegra any_size = drm && driver("tegra")
resource syncpoint "GPU syncpoint"

ioctl DRM_IOCTL_TEGRA_GEM_CREATE on tegra -> in struct drm_tegra_gem_create {
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_TEGRA_GEM_MMAP on tegra -> struct drm_tegra_gem_mmap {
    in handle
    out offset
    ignore pad
}
ioctl DRM_IOCTL_TEGRA_GEM_SET_TILING on tegra -> in struct drm_tegra_gem_set_tiling { ignore pad }
ioctl DRM_IOCTL_TEGRA_GEM_GET_TILING on tegra -> struct drm_tegra_gem_get_tiling {
    in handle
    out mode, .value
    ignore pad
}
ioctl DRM_IOCTL_TEGRA_GEM_SET_FLAGS on tegra -> in struct drm_tegra_gem_set_flags
ioctl DRM_IOCTL_TEGRA_GEM_GET_FLAGS on tegra -> in struct drm_tegra_gem_get_flags { out flags }

ioctl DRM_IOCTL_TEGRA_CHANNEL_OPEN on tegra -> struct drm_tegra_channel_open {
    in host1x_class, flags
    out context, version, capabilities
    ignore padding
    creates gpu_context context
}
ioctl DRM_IOCTL_TEGRA_CHANNEL_CLOSE on tegra -> in struct drm_tegra_channel_close {
    ignore padding
    releases gpu_context context
}

# Mappings are numbered within their channel, so they are not tracked.
ioctl DRM_IOCTL_TEGRA_CHANNEL_MAP on tegra -> in struct drm_tegra_channel_map { out mapping }
ioctl DRM_IOCTL_TEGRA_CHANNEL_UNMAP on tegra -> in struct drm_tegra_channel_unmap
ioctl DRM_IOCTL_TEGRA_CHANNEL_SUBMIT on tegra -> in struct drm_tegra_channel_submit {
    bufs_ptr -> in struct drm_tegra_submit_buf[num_bufs]
    cmds_ptr -> struct drm_tegra_submit_cmd[num_cmds] {
        in type, flags
        if type == DRM_TEGRA_SUBMIT_CMD_GATHER_UPTR { in gather_uptr } else { in wait_syncpt }
    }
    gather_data_ptr -> in u32[gather_data_words]
    syncpt { out .value; in * }
}

# `id` must start as zero.
ioctl DRM_IOCTL_TEGRA_SYNCPOINT_ALLOCATE on tegra -> struct drm_tegra_syncpoint_allocate {
    inout id
    ignore padding
    creates syncpoint id
}
ioctl DRM_IOCTL_TEGRA_SYNCPOINT_FREE on tegra -> in struct drm_tegra_syncpoint_free {
    ignore padding
    releases syncpoint id
}
ioctl DRM_IOCTL_TEGRA_SYNCPOINT_WAIT on tegra -> in struct drm_tegra_syncpoint_wait { out .value }

# The older interface, which only a kernel with DRM_TEGRA_STAGING has.
ioctl DRM_IOCTL_TEGRA_SYNCPT_READ on tegra -> in struct drm_tegra_syncpt_read { out .value }
ioctl DRM_IOCTL_TEGRA_SYNCPT_INCR on tegra -> in struct drm_tegra_syncpt_incr { ignore pad }
ioctl DRM_IOCTL_TEGRA_SYNCPT_WAIT on tegra -> in struct drm_tegra_syncpt_wait { out .value }
ioctl DRM_IOCTL_TEGRA_OPEN_CHANNEL on tegra -> struct drm_tegra_open_channel {
    in client
    out context
    ignore pad
}
ioctl DRM_IOCTL_TEGRA_CLOSE_CHANNEL on tegra -> in struct drm_tegra_close_channel
ioctl DRM_IOCTL_TEGRA_GET_SYNCPT on tegra -> in struct drm_tegra_get_syncpt { out id }
ioctl DRM_IOCTL_TEGRA_GET_SYNCPT_BASE on tegra -> in struct drm_tegra_get_syncpt_base { out id }
ioctl DRM_IOCTL_TEGRA_SUBMIT on tegra -> in struct drm_tegra_submit {
    syncpts -> in struct drm_tegra_syncpt[num_syncpts]
    cmdbufs -> in struct drm_tegra_cmdbuf[num_cmdbufs] { ignore pad }
    relocs -> in struct drm_tegra_reloc[num_relocs] { ignore pad }
    out fence
    ignore waitchks, waitchk_mask, reserved
}
