// A checked program's unset fields and bits are found at libdrm's door, however narrow they are.
// expect: drmModeSetCrtc(mode).hskew
// expect: drmModeSetCrtc(mode).vscan
// expect: drmModeSetCrtc(mode).name
// expect: drmModeAddFB(depth)
// expect: drmModeDirtyFB(clips)
// expect: drmModeMoveCursor(x)
// expect: drmModeAtomicAddProperty(value)
// expect: drmModeAtomicCommit(flags)
// expect: drmModeCreatePropertyBlob(data)
// expect: drmSetClientCap(value)
// expect: Conditional jump
// expect: not wrong count
// expect: ERROR SUMMARY: 11 errors
// needs: virtio-gpu
// libs: -idirafter /usr/include/libdrm -ldrm
#include "screen.h"

int main(void)
{
    open_screen();
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, MODE_WITHOUT(hskew)));
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, MODE_WITHOUT(vscan)));
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, MODE_WITHOUT(name[3])));

    uint32_t id;
    REPORTED(drmModeAddFB(card, width, height, UNSET(uint8_t), 32, pitch, handle, &id));
    drmModeClip damage;
    damage.x1 = damage.y1 = 0;
    damage.x2 = 8;
    REPORTED(drmModeDirtyFB(card, framebuffer, &damage, 1));
    REPORTED(drmModeMoveCursor(card, crtc, UNSET(int) / 2 + 10, 10));

    drmModeAtomicReq *request = drmModeAtomicAlloc();
    uint32_t source_width = property_of(plane, "SRC_W");
    REPORTED(
        drmModeAtomicAddProperty(request, plane, source_width, (uint64_t)UNSET(uint16_t) << 16));
    uint32_t flags = DRM_MODE_ATOMIC_TEST_ONLY | (UNSET(uint32_t) & DRM_MODE_ATOMIC_ALLOW_MODESET);
    REPORTED(drmModeAtomicCommit(card, request, flags, NULL));
    REPORTED(drmModeCreatePropertyBlob(card, MODE_WITHOUT(hskew), sizeof mode, &id));
    REPORTED(drmSetClientCap(card, DRM_CLIENT_CAP_ASPECT_RATIO, UNSET(uint8_t) & 1));

    uint64_t *answer = NEW(uint64_t);
    NEED(drmGetCap(card, 0xffff, answer) != 0);
    REPORTED(if (*answer) sink++);
    return 0;
}
