# drivers/gpu/drm/virtio/virtgpu_ioctl.c.
include <drm/virtgpu_drm.h>
import "../common/devices.spec"
import "common.spec"

fd virtio_gpu any_size = drm && driver("virtio_gpu")

ioctl DRM_IOCTL_VIRTGPU_GETPARAM on virtio_gpu -> in struct drm_virtgpu_getparam {
    .value -> out int
}

# The host may have fewer bytes to give, and the kernel does not say how many it gave.
ioctl DRM_IOCTL_VIRTGPU_GET_CAPS on virtio_gpu -> in struct drm_virtgpu_get_caps {
    addr -> out byte[size]
    ignore pad
}
since 5.16 ioctl DRM_IOCTL_VIRTGPU_CONTEXT_INIT on virtio_gpu ->
    in struct drm_virtgpu_context_init {
    ctx_set_params -> in struct drm_virtgpu_context_set_param[num_params] {
        if param == VIRTGPU_CONTEXT_PARAM_DEBUG_NAME { .value -> in string } else { in .value }
    }
    ignore pad
}

ioctl DRM_IOCTL_VIRTGPU_RESOURCE_CREATE on virtio_gpu -> in struct drm_virtgpu_resource_create {
    out bo_handle, res_handle
    if !lacks_3d(call.fd) { in bind, flags }
    ignore stride
    creates gem_buffer bo_handle size size
}
since 5.11 ioctl DRM_IOCTL_VIRTGPU_RESOURCE_CREATE_BLOB on virtio_gpu ->
    in struct drm_virtgpu_resource_create_blob {
    cmd -> in byte[cmd_size]
    in blob_hints
    out bo_handle, res_handle
    ignore pad, pad2
    creates gem_buffer bo_handle size size
}

# `blob_mem` is set only for a blob, and nothing else tells a blob apart.
ioctl DRM_IOCTL_VIRTGPU_RESOURCE_INFO on virtio_gpu -> struct drm_virtgpu_resource_info {
    in bo_handle
    out res_handle, size
    if new blob_mem != old blob_mem { out blob_mem }
}
ioctl DRM_IOCTL_VIRTGPU_MAP on virtio_gpu -> struct drm_virtgpu_map {
    in handle
    out offset
    ignore pad
}
ioctl DRM_IOCTL_VIRTGPU_WAIT on virtio_gpu -> in struct drm_virtgpu_3d_wait
ioctl DRM_IOCTL_VIRTGPU_TRANSFER_FROM_HOST on virtio_gpu ->
    in struct drm_virtgpu_3d_transfer_from_host

ioctl DRM_IOCTL_VIRTGPU_TRANSFER_TO_HOST on virtio_gpu ->
    in struct drm_virtgpu_3d_transfer_to_host {
    if !lacks_3d(call.fd) { in box.z, box.d, level, stride, layer_stride }
}

shape syncobjs(count, stride) = byte[count] step stride {
    self: in struct drm_virtgpu_execbuffer_syncobj within stride
}
ioctl DRM_IOCTL_VIRTGPU_EXECBUFFER on virtio_gpu -> in struct drm_virtgpu_execbuffer {
    command -> in byte[size]
    bo_handles -> in u32[num_bo_handles]
    if flags & VIRTGPU_EXECBUF_RING_IDX { in ring_idx }
    if flags & VIRTGPU_EXECBUF_FENCE_FD_IN { in fence_fd }
    if flags & VIRTGPU_EXECBUF_FENCE_FD_OUT { out fence_fd; creates fd fence_fd }
    if defined(pad) { ignore pad }
    in num_in_syncobjs, num_out_syncobjs
    if num_in_syncobjs || num_out_syncobjs { in syncobj_stride }
    in_syncobjs -> syncobjs(num_in_syncobjs, syncobj_stride)
    out_syncobjs -> syncobjs(num_out_syncobjs, syncobj_stride)
}
