// A dumb buffer's outputs and padding are unset before each request. So is a longer struct's end.
// expect: clean
// expect: not unhandled
// needs: vgem
// stock: yes
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

int main(void)
{
    int card = open_card(VGEM);
    struct drm_mode_create_dumb *buffer = create_dumb(card, 64, 64);
    use(&buffer->pitch, sizeof buffer->pitch);

    size_t longer = sizeof(struct drm_mode_map_dumb) + 16;
    struct drm_mode_map_dumb *map = fresh(longer);
    map->handle = buffer->handle;
    ASK(card, RESIZED(DRM_IOCTL_MODE_MAP_DUMB, longer), map, map->offset);
    void *pixels = mmap64(NULL, buffer->size, PROT_READ, MAP_SHARED, card, (off64_t)map->offset);
    NEED(pixels != MAP_FAILED);
    use(pixels, 64);

    /* The kernel reads the absent `flags` as 0, and leaves the bytes after the block alone. */
    size_t shorter = offsetof(struct drm_prime_handle, flags);
    uint32_t *handle = fresh(shorter);
    *handle = buffer->handle;
    NEED(ioctl(card, RESIZED(DRM_IOCTL_PRIME_HANDLE_TO_FD, shorter), handle) == 0);
    NEED(ioctl(card, RESIZED(DRM_IOCTL_GEM_CLOSE, shorter), handle) == 0);
    return 0;
}
