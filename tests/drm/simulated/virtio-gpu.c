/* The requests that need a host with 3D, which the guests lack. */
#include "gpu.h"

#include <drm/virtgpu_drm.h>

void run_scenarios(void)
{
    int card = simulate_gpu("virtio_gpu");
    uint32_t commands[4] = {0}, handles[2] = {0};
    struct drm_virtgpu_execbuffer submit = {.size = 12,
                                            .command = POINTER(commands),
                                            .bo_handles = POINTER(handles),
                                            .num_bo_handles = 2};
    IOCTL(card, DRM_IOCTL_VIRTGPU_EXECBUFFER, &submit, NULL);
    READS(commands[2], ".command");
    IGNORES(commands[3]);
    READS(handles[1], ".bo_handles");
    IGNORES(submit.fence_fd);
    LEAVES(submit.fence_fd);
    submit.flags = VIRTGPU_EXECBUF_FENCE_FD_OUT | VIRTGPU_EXECBUF_RING_IDX;
    WRITES(submit.fence_fd);
    READS(submit.ring_idx, ".ring_idx");

    struct drm_virtgpu_3d_transfer_to_host transfer = {0};
    IOCTL(card, DRM_IOCTL_VIRTGPU_TRANSFER_TO_HOST, &transfer, NULL);
    READS(transfer.box.d, ".box.d");

    struct drm_virtgpu_context_set_param parameters[2] = {0};
    struct drm_virtgpu_context_init context = {2, 0, POINTER(parameters)};
    IOCTL(card, DRM_IOCTL_VIRTGPU_CONTEXT_INIT, &context, NULL);
    READS(parameters[1].value, ".ctx_set_params[1].value");

    struct drm_virtgpu_resource_create_blob blob = {.cmd_size = 4, .cmd = POINTER(commands)};
    IOCTL(card, DRM_IOCTL_VIRTGPU_RESOURCE_CREATE_BLOB, &blob, NULL);
    READS(commands[0], ".cmd");
    WRITES(blob.res_handle);
}
