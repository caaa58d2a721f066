# AMD's NPU: drivers/accel/amdxdna/amdxdna_ctx.c, amdxdna_gem.c, amdxdna_ubuf.c and aie2_pci.c.
include <drm/amdxdna_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd amdxdna any_size = drm && driver("amdxdna_accel_driver")

ioctl DRM_IOCTL_AMDXDNA_CREATE_HWCTX on amdxdna -> in struct amdxdna_drm_create_hwctx {
    qos_p -> in struct amdxdna_qos_info
    out handle, syncobj_handle, umq_doorbell
    ignore umq_bo, log_buf_bo
    creates gpu_context handle
}
ioctl DRM_IOCTL_AMDXDNA_DESTROY_HWCTX on amdxdna -> in struct amdxdna_drm_destroy_hwctx {
    releases gpu_context handle
}
ioctl DRM_IOCTL_AMDXDNA_CONFIG_HWCTX on amdxdna -> in struct amdxdna_drm_config_hwctx {
    if param_type == DRM_AMDXDNA_HWCTX_CONFIG_CU {
        in param_val_size
        param_val -> in struct amdxdna_hwctx_param_config_cu within param_val_size {
            cu_configs: in struct amdxdna_cu_config[num_cus] { ignore pad }
        }
    } else {
        in param_val
    }
}

ioctl DRM_IOCTL_AMDXDNA_CREATE_BO on amdxdna -> in struct amdxdna_drm_create_bo {
    if type != AMDXDNA_BO_DEV {
        vaddr -> struct amdxdna_drm_va_tbl {
            in num_entries
            if !num_entries { in dmabuf_fd }
            va_entries: in struct amdxdna_drm_va_entry[num_entries] {
                vaddr -> user_pages(len, true)
            }
        }
    }
    out handle
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_AMDXDNA_GET_BO_INFO on amdxdna -> in struct amdxdna_drm_get_bo_info {
    out map_offset, vaddr, xdna_addr
}
ioctl DRM_IOCTL_AMDXDNA_SYNC_BO on amdxdna -> in struct amdxdna_drm_sync_bo

# With one command, `cmd_handles` is its handle.
ioctl DRM_IOCTL_AMDXDNA_EXEC_CMD on amdxdna -> in struct amdxdna_drm_exec_cmd {
    args -> in u32[arg_count]
    out seq
}
ioctl DRM_IOCTL_AMDXDNA_WAIT_CMD on amdxdna -> in struct amdxdna_drm_wait_cmd

# Most answers are cut to the room, and do not say how long they are.
ioctl DRM_IOCTL_AMDXDNA_GET_INFO on amdxdna -> in struct amdxdna_drm_get_info {
    if param == DRM_AMDXDNA_QUERY_AIE_STATUS {
        buffer -> struct amdxdna_drm_query_aie_status within buffer_size {
            in buffer_size
            buffer -> shared byte[buffer_size]
            out cols_filled
        }
    } else {
        buffer -> shared byte[buffer_size]
    }
    inout buffer_size
}
ioctl DRM_IOCTL_AMDXDNA_GET_ARRAY on amdxdna -> in struct amdxdna_drm_get_array {
    inout element_size, num_element
    buffer -> shared byte[element_size * num_element]
}

# Each state so far is one byte and seven that must be zero.
ioctl DRM_IOCTL_AMDXDNA_SET_STATE on amdxdna -> struct amdxdna_drm_set_state {
    in param
    buffer -> in struct amdxdna_drm_set_power_mode
    ignore buffer_size
}
