#include "drm.h"

#include <drm/virtgpu_drm.h>
#include <string.h>

void dc_drm_driver_name(int fd, char *name, size_t capacity)
{
    struct drm_version version = {.name_len = capacity - 1, .name = name};
    if (DC_SYSCALL(SYS_ioctl, fd, DRM_IOCTL_VERSION, &version) == 0)
        name[dc_min(version.name_len, capacity - 1)] = '\0';
}

bool dc_drm_is_out_fence(int fd, uint32_t property)
{
    struct drm_mode_get_property query = {.prop_id = property};
    DC_SYSCALL(SYS_ioctl, fd, DRM_IOCTL_MODE_GETPROPERTY, &query);
    return !strcmp(query.name, "OUT_FENCE_PTR") || !strcmp(query.name, "WRITEBACK_OUT_FENCE_PTR");
}

bool dc_virtio_gpu_lacks_3d(int fd)
{
    int has_3d = 1;
    struct drm_virtgpu_getparam query = {VIRTGPU_PARAM_3D_FEATURES, (uintptr_t)&has_3d};
    DC_SYSCALL(SYS_ioctl, fd, DRM_IOCTL_VIRTGPU_GETPARAM, &query);
    return !has_3d;
}
