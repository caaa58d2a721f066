// A struct from older headers ends before an output, which the kernel therefore does not write.
// expect: Conditional jump or move depends on uninitialised value(s)
// expect: not Syscall param
// expect: ERROR SUMMARY: 1 errors
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

int main(void)
{
    struct drm_mode_card_res *resources = NEW(struct drm_mode_card_res, 1);
    memset(resources, 0, offsetof(struct drm_mode_card_res, min_width));
    size_t shorter = offsetof(struct drm_mode_card_res, max_height);
    NEED(ioctl(open_card(VIRTIO_GPU), RESIZED(DRM_IOCTL_MODE_GETRESOURCES, shorter), resources) ==
         0);
    use(&resources->max_width, sizeof resources->max_width);
    use(&resources->max_height, 1);
    return 0;
}
