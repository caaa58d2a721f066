// One event arrives, and the program looks at a second.
// expect: Conditional jump or move depends on uninitialised value(s)
// expect: ERROR SUMMARY: 1 errors
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "display.h"

int main(void)
{
    struct display display = open_display(VIRTIO_GPU);
    NEED(submit(display.card, plan_modeset(&display), DRM_MODE_PAGE_FLIP_EVENT) == 0);
    struct drm_event_vblank *events = NEW(struct drm_event_vblank, 2);
    NEED(read(display.card, events, 2 * sizeof *events) == sizeof *events);
    use(events, sizeof *events + 1);
    return 0;
}
