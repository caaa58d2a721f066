// A buffer and its fences pass between vgem, dma-buf, sync_file and virtio-gpu.
// expect: clean
// expect: not unhandled
// needs: virtio-gpu vgem
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

#include <drm/vgem_drm.h>
#include <drm/virtgpu_drm.h>
#include <linux/dma-buf.h>
#include <linux/sync_file.h>

static int export_buffer(int card, uint32_t handle)
{
    struct drm_prime_handle *prime = NEW(struct drm_prime_handle, 1);
    prime->handle = handle;
    prime->flags = DRM_RDWR;
    NEED(ioctl(card, DRM_IOCTL_PRIME_HANDLE_TO_FD, prime) == 0);
    NEED(ioctl(prime->fd, DMA_BUF_SET_NAME, strcpy(fresh(DMA_BUF_NAME_LEN), "frame")) == 0);
    return prime->fd;
}

static void inspect_fences(int buffer)
{
    struct dma_buf_export_sync_file *export = NEW(struct dma_buf_export_sync_file, 1);
    export->flags = DMA_BUF_SYNC_RW;
    NEED(ioctl(buffer, DMA_BUF_IOCTL_EXPORT_SYNC_FILE, export) == 0);
    NEED(ioctl(buffer, DMA_BUF_IOCTL_IMPORT_SYNC_FILE, export) == 0);

    struct sync_merge_data *merge = NEW(struct sync_merge_data, 1);
    strcpy(merge->name, "both");
    merge->fd2 = export->fd;
    merge->flags = merge->pad = 0;
    NEED(ioctl(export->fd, SYNC_IOC_MERGE, merge) == 0);

    struct sync_fence_info fence;
    struct sync_file_info info = {.num_fences = 1, .sync_fence_info = POINTER(&fence)};
    ASK(merge->fence, SYNC_IOC_FILE_INFO, &info, fence);
}

static void use_vgem(void)
{
    int card = open_card(VGEM);
    uint32_t handle = create_dumb(card, 64, 64)->handle;
    int buffer = export_buffer(card, handle);
    struct drm_vgem_fence_attach *attach = NEW(struct drm_vgem_fence_attach, 1);
    attach->handle = handle;
    attach->flags = VGEM_FENCE_WRITE;
    attach->pad = 0;
    NEED(ioctl(card, DRM_IOCTL_VGEM_FENCE_ATTACH, attach) == 0);
    inspect_fences(buffer);
    struct drm_vgem_fence_signal signal = {attach->out_fence, 0};
    NEED(ioctl(card, DRM_IOCTL_VGEM_FENCE_SIGNAL, &signal) == 0);
    struct dma_buf_sync sync = {DMA_BUF_SYNC_START | DMA_BUF_SYNC_READ};
    NEED(ioctl(buffer, DMA_BUF_IOCTL_SYNC, &sync) == 0);
}

static void use_virtio_gpu(void)
{
    int card = open_card(VIRTIO_GPU);
    int has_3d;
    struct drm_virtgpu_getparam parameter = {VIRTGPU_PARAM_3D_FEATURES, POINTER(&has_3d)};
    ASK(card, DRM_IOCTL_VIRTGPU_GETPARAM, &parameter, has_3d);

    struct drm_prime_handle *prime = NEW(struct drm_prime_handle, 1);
    prime->fd = export_buffer(card, create_dumb(card, 64, 64)->handle);
    ASK(card, DRM_IOCTL_PRIME_FD_TO_HANDLE, prime, prime->handle);

    struct drm_virtgpu_resource_info *info = NEW(struct drm_virtgpu_resource_info, 1);
    info->bo_handle = prime->handle;
    ASK(card, DRM_IOCTL_VIRTGPU_RESOURCE_INFO, info, info->size);
    struct drm_virtgpu_map *map = NEW(struct drm_virtgpu_map, 1);
    map->handle = prime->handle;
    ASK(card, DRM_IOCTL_VIRTGPU_MAP, map, map->offset);

    /* A host without 3D takes only the rectangle. */
    struct drm_virtgpu_3d_transfer_to_host *transfer = fresh(sizeof *transfer);
    transfer->bo_handle = prime->handle;
    transfer->box.x = transfer->box.y = transfer->offset = 0;
    transfer->box.w = transfer->box.h = 64;
    NEED(!has_3d && ioctl(card, DRM_IOCTL_VIRTGPU_TRANSFER_TO_HOST, transfer) == 0);
    NEED(ioctl(card, DRM_IOCTL_VIRTGPU_WAIT, &(struct drm_virtgpu_3d_wait){prime->handle}) == 0);
}

int main(void)
{
    use_vgem();
    use_virtio_gpu();
    return 0;
}
