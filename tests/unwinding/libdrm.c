/* Leaves a buffer, a descriptor and a block behind, and passes an unset field, all through libdrm.
 */
#include <drm/drm.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>

int drmIoctl(int fd, unsigned long request, void *argument);
int drmPrimeHandleToFD(int fd, uint32_t handle, uint32_t flags, int *prime_fd);
void *drmGetVersion(int fd);

int main(void)
{
    int card = open("/dev/dri/card1", O_RDWR), shared;
    struct drm_mode_create_dumb buffer = {.width = 64, .height = 64, .bpp = 32};
    struct drm_gem_close *closing = malloc(sizeof *closing);
    if (drmIoctl(card, DRM_IOCTL_MODE_CREATE_DUMB, &buffer) != 0 ||
        drmPrimeHandleToFD(card, buffer.handle, DRM_CLOEXEC, &shared) != 0 || !drmGetVersion(card))
        abort();
    drmIoctl(card, DRM_IOCTL_GEM_CLOSE, closing);
    free(closing);
    return 0;
}
