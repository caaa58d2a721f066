// Half of a gamma table is unset.
// expect: Syscall param ioctl(DRM_IOCTL_MODE_CREATEPROPBLOB).data points to uninitialised byte(s)
// expect: Bytes 32-63 of 64 are uninitialised
// expect: is /dev/dri/card0 (virtio_gpu)
// needs: virtio-gpu
// stock: yes
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

int main(void)
{
    struct drm_mode_create_blob blob = {.data = POINTER(memset(fresh(64), 0, 32)), .length = 64};
    NEED(ioctl(open_card(VIRTIO_GPU), DRM_IOCTL_MODE_CREATEPROPBLOB, &blob) == 0);
    return 0;
}
