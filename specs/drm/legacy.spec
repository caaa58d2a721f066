# The requests of drivers without kernel modesetting: drivers/gpu/drm/drm_bufs.c, drm_context.c,
# drm_lock.c, drm_irq.c, drm_pci.c, drm_agpsupport.c and drm_scatter.c.
include <drm/drm.h>
import "../common/devices.spec"
import "common.spec"

# Their handlers are drm_noop() and drm_invalid_op().
unimplemented ioctl DRM_IOCTL_SET_UNIQUE, DRM_IOCTL_BLOCK, DRM_IOCTL_UNBLOCK, DRM_IOCTL_MOD_CTX,
    DRM_IOCTL_ADD_DRAW, DRM_IOCTL_RM_DRAW, DRM_IOCTL_UPDATE_DRAW, DRM_IOCTL_FINISH,
    DRM_IOCTL_MODE_ATTACHMODE, DRM_IOCTL_MODE_DETACHMODE on drm

ioctl DRM_IOCTL_IRQ_BUSID on drm -> struct drm_irq_busid { out irq; in * }
ioctl DRM_IOCTL_CONTROL on drm -> struct drm_control {
    in func
    if func == DRM_INST_HANDLER { in irq }
}
ioctl DRM_IOCTL_MODESET_CTL on drm -> in struct drm_modeset_ctl
ioctl DRM_IOCTL_LOCK on drm -> in struct drm_lock
ioctl DRM_IOCTL_UNLOCK on drm -> struct drm_lock { in context; ignore flags }

ioctl DRM_IOCTL_GET_MAP on drm -> struct drm_map { inout offset; out * }
ioctl DRM_IOCTL_ADD_MAP on drm -> struct drm_map { out handle, mtrr; in * }
ioctl DRM_IOCTL_RM_MAP on drm -> struct drm_map { in handle; ignore * }

ioctl DRM_IOCTL_ADD_BUFS on drm -> struct drm_buf_desc {
    inout count, size
    in flags
    if flags & (_DRM_AGP_BUFFER | _DRM_SG_BUFFER) { in agp_start }
    ignore low_mark, high_mark
}
ioctl DRM_IOCTL_MARK_BUFS on drm -> struct drm_buf_desc { in size, low_mark, high_mark; ignore * }
ioctl DRM_IOCTL_INFO_BUFS on drm -> struct drm_buf_info {
    inout count
    list -> struct drm_buf_desc[count] filled if_it_fits(count, old count) {
        out count, size, low_mark, high_mark
        ignore flags, agp_start
    }
}
ioctl DRM_IOCTL_MAP_BUFS on drm -> struct drm_buf_map {
    inout count
    if new count <= old count { out virtual }
    list -> struct drm_buf_pub[count] filled if_it_fits(count, old count) { out * }
}
ioctl DRM_IOCTL_FREE_BUFS on drm -> struct drm_buf_free { in count; list -> in int[count] }

# mga, r128 and savage serve this, and all three refuse to send.
ioctl DRM_IOCTL_DMA on drm -> struct drm_dma {
    in send_count, request_count
    out granted_count
    request_indices -> out int[request_count] filled granted_count
    request_sizes -> out int[request_count] filled granted_count
    ignore *
}

ioctl DRM_IOCTL_ADD_CTX on drm -> struct drm_ctx { out handle; ignore flags }
ioctl DRM_IOCTL_GET_CTX on drm -> struct drm_ctx { out flags; ignore handle }
ioctl DRM_IOCTL_RM_CTX, DRM_IOCTL_SWITCH_CTX, DRM_IOCTL_NEW_CTX on drm -> struct drm_ctx {
    in handle
    ignore flags
}
ioctl DRM_IOCTL_RES_CTX on drm -> struct drm_ctx_res {
    inout count
    contexts -> out struct drm_ctx[count] filled if_it_fits(count, old count)
}
ioctl DRM_IOCTL_SET_SAREA_CTX on drm -> struct drm_ctx_priv_map { in ctx_id, handle }
ioctl DRM_IOCTL_GET_SAREA_CTX on drm -> struct drm_ctx_priv_map { in ctx_id; out handle }

ioctl DRM_IOCTL_AGP_ACQUIRE, DRM_IOCTL_AGP_RELEASE on drm
ioctl DRM_IOCTL_AGP_ENABLE on drm -> in struct drm_agp_mode
ioctl DRM_IOCTL_AGP_INFO on drm -> out struct drm_agp_info
ioctl DRM_IOCTL_AGP_ALLOC on drm -> struct drm_agp_buffer { in size, type; out handle, physical }
ioctl DRM_IOCTL_AGP_FREE on drm -> struct drm_agp_buffer { in handle; ignore * }
ioctl DRM_IOCTL_AGP_BIND on drm -> in struct drm_agp_binding
ioctl DRM_IOCTL_AGP_UNBIND on drm -> struct drm_agp_binding { in handle; ignore offset }

ioctl DRM_IOCTL_SG_ALLOC on drm -> struct drm_scatter_gather { in size; out handle }
ioctl DRM_IOCTL_SG_FREE on drm -> struct drm_scatter_gather { in handle; ignore size }
