# Intel's NPU: drivers/accel/ivpu/ivpu_drv.c, ivpu_gem.c, ivpu_gem_userptr.c, ivpu_job.c and
# ivpu_ms.c.
include <drm/ivpu_accel.h>
import "../common/devices.spec"
import "../drm/common.spec"

fd ivpu any_size = drm && driver("intel_vpu")

ioctl DRM_IOCTL_IVPU_GET_PARAM on ivpu -> struct drm_ivpu_param {
    in param
    if param == DRM_IVPU_PARAM_FW_API_VERSION || param == DRM_IVPU_PARAM_ENGINE_HEARTBEAT ||
       param == DRM_IVPU_PARAM_CAPABILITIES { in .index }
    out .value
}

# No parameter can be set yet.
ioctl DRM_IOCTL_IVPU_SET_PARAM on ivpu -> struct drm_ivpu_param { in param; ignore * }

ioctl DRM_IOCTL_IVPU_BO_CREATE on ivpu -> in struct drm_ivpu_bo_create {
    out handle, vpu_addr
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_IVPU_BO_CREATE_FROM_USERPTR on ivpu -> in struct drm_ivpu_bo_create_from_userptr {
    user_ptr -> user_pages(size, !(flags & DRM_IVPU_BO_READ_ONLY))
    out handle, vpu_addr
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_IVPU_BO_INFO on ivpu -> struct drm_ivpu_bo_info { in handle; out * }
ioctl DRM_IOCTL_IVPU_BO_WAIT on ivpu -> struct drm_ivpu_bo_wait {
    in handle, timeout_ns
    out job_status
    ignore flags, pad
}

ioctl DRM_IOCTL_IVPU_SUBMIT on ivpu -> in struct drm_ivpu_submit {
    buffers_ptr -> in u32[buffer_count]
    ignore flags
}
ioctl DRM_IOCTL_IVPU_CMDQ_CREATE on ivpu -> in struct drm_ivpu_cmdq_create {
    out cmdq_id
    creates submit_queue cmdq_id
}
ioctl DRM_IOCTL_IVPU_CMDQ_DESTROY on ivpu -> in struct drm_ivpu_cmdq_destroy {
    releases submit_queue cmdq_id
}
ioctl DRM_IOCTL_IVPU_CMDQ_SUBMIT on ivpu -> in struct drm_ivpu_cmdq_submit {
    buffers_ptr -> in u32[buffer_count]
    ignore flags, reserved
}

ioctl DRM_IOCTL_IVPU_METRIC_STREAMER_START on ivpu -> in struct drm_ivpu_metric_streamer_start {
    out sample_size, max_data_size
}
ioctl DRM_IOCTL_IVPU_METRIC_STREAMER_STOP on ivpu -> in struct drm_ivpu_metric_streamer_stop
ioctl DRM_IOCTL_IVPU_METRIC_STREAMER_GET_DATA, DRM_IOCTL_IVPU_METRIC_STREAMER_GET_INFO on ivpu ->
    in struct drm_ivpu_metric_streamer_get_data {
    buffer_ptr -> out byte[buffer_size] filled data_size
    out data_size
}
