// Count, then fill, then use the ids. The pointers are unset while their counts are 0.
// expect: clean
// expect: not unhandled
// needs: virtio-gpu
// stock: yes
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "card.h"

int main(void)
{
    int card = open_card(VIRTIO_GPU);
    struct drm_mode_card_res *resources = NEW(struct drm_mode_card_res, 1);
    resources->count_fbs = resources->count_crtcs = 0;
    resources->count_connectors = resources->count_encoders = 0;
    NEED(ioctl(card, DRM_IOCTL_MODE_GETRESOURCES, resources) == 0);
    NEED(resources->count_crtcs == 1 && resources->count_connectors == 1);

    uint32_t crtc, connector, encoder;
    resources->crtc_id_ptr = POINTER(&crtc);
    resources->connector_id_ptr = POINTER(&connector);
    resources->encoder_id_ptr = POINTER(&encoder);
    ASK(card, DRM_IOCTL_MODE_GETRESOURCES, resources, crtc);
    ASK(card, DRM_IOCTL_MODE_GETRESOURCES, resources, connector);
    ASK(card, DRM_IOCTL_MODE_GETRESOURCES, resources, encoder);
    ASK(card, DRM_IOCTL_MODE_GETRESOURCES, resources, resources->max_width);
    return 0;
}
