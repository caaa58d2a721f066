// The last object's count is one too high, so the kernel takes a property that was never set.
// And the fence is to go to a block that is too small for it.
// expect: .OUT_FENCE_PTR points to unaddressable byte(s)
// expect: Syscall param ioctl(DRM_IOCTL_MODE_ATOMIC).props_ptr points to uninitialised byte(s)
// expect: Syscall param ioctl(DRM_IOCTL_MODE_ATOMIC).prop_values_ptr points to uninitialised
// expect: Bytes 80-87 of 88 are uninitialised
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "display.h"

int main(void)
{
    struct display display = open_display(VIRTIO_GPU);
    struct commit *commit = plan_modeset(&display);
    set(commit, display.card, display.crtc, "OUT_FENCE_PTR", POINTER(fresh(2)));
    commit->counts[commit->object_count - 1]++;
    NEED(submit(display.card, commit, DRM_MODE_ATOMIC_TEST_ONLY) == -1);
    return 0;
}
