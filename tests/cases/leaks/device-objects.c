// Objects last until they are released or the last duplicate of their descriptor is closed.
// options: --track-resources=yes
// expect: Still open: GEM buffer, 16,384 bytes, on /dev/dri/card0 (virtio_gpu)
// expect: GEM buffer 2 is already released
// expect: Originally created
// expect: 3 errors from 3 contexts
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
// stock: only
#include "case.h"
#include <drm/drm.h>

static uint32_t create(int card, uint32_t side)
{
    struct drm_mode_create_dumb buffer = {.width = side, .height = side, .bpp = 32};
    NEED(ioctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &buffer) == 0);
    return buffer.handle;
}

int main(void)
{
    int closed = open("/dev/dri/card0", O_RDWR), card = open("/dev/dri/card0", O_RDWR);
    struct drm_gem_close tidied = {create(closed, 128)};
    NEED(ioctl(closed, DRM_IOCTL_GEM_CLOSE, &tidied) == 0);
    NEED(close(closed) == 0);

    int duplicate = dup(card);
    create(card, 64);
    struct drm_mode_destroy_dumb doomed = {create(card, 256)};
    NEED(close(card) == 0 && ioctl(duplicate, DRM_IOCTL_MODE_DESTROY_DUMB, &doomed) == 0);
    NEED(ioctl(duplicate, DRM_IOCTL_MODE_DESTROY_DUMB, &doomed) == -1);
    return 0;
}
