/*
 * Drives libdrm_intel, whose Valgrind annotations make a buffer unaddressable once it is unmapped.
 * QEMU has no Intel GPU, so drmIoctl is replaced. Of the two writes only the second is an error.
 */
#include <fcntl.h>
#include <libdrm/i915_drm.h>
#include <libdrm/intel_bufmgr.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#define HASWELL 0x0412
#define SIZE 4096

int drmIoctl(int fd, unsigned long request, void *argument)
{
    if (request == DRM_IOCTL_I915_GETPARAM) {
        struct drm_i915_getparam *query = argument;
        *query->value = query->param == I915_PARAM_CHIPSET_ID ? HASWELL : 1;
    } else if (request == DRM_IOCTL_I915_GEM_CREATE) {
        ((struct drm_i915_gem_create *)argument)->handle = 1;
    } else if (request == DRM_IOCTL_I915_GEM_MMAP) {
        ((struct drm_i915_gem_mmap *)argument)->addr_ptr =
            (uintptr_t)mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    }
    return 0;
}

int main(void)
{
    int sink = open("/dev/null", O_WRONLY);
    drm_intel_bufmgr *manager = drm_intel_bufmgr_gem_init(sink, SIZE);
    drm_intel_bo *buffer = manager ? drm_intel_bo_alloc(manager, "frame", SIZE, 0) : NULL;
    if (!buffer || drm_intel_bo_map(buffer, 1) != 0)
        return 2;
    const void *pixels = buffer->virtual;
    ssize_t written = write(sink, pixels, SIZE);
    drm_intel_bo_unmap(buffer);
    written += write(sink, pixels, SIZE);
    return written == SIZE + SIZE ? 0 : 2;
}
