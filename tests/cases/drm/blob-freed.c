// A gamma table is freed before the kernel copies it.
// expect: Syscall param ioctl(DRM_IOCTL_MODE_CREATEPROPBLOB).data points to unaddressable byte(s)
// needs: virtio-gpu
// stock: yes
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

int main(void)
{
    void *table = memset(fresh(64), 0, 64);
    struct drm_mode_create_blob blob = {.data = POINTER(table), .length = 64};
    free(table);
    NEED(ioctl(open_card(VIRTIO_GPU), DRM_IOCTL_MODE_CREATEPROPBLOB, &blob) == 0);
    return 0;
}
