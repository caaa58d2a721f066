// Each bug in the use of Debian's libdrm gives one report, even if nothing is rebuilt.
// expect: drmModeCreateDumbBuffer(height)
// expect: drmModeAddFB2(offsets)
// expect: drmModeAddFB2(pitches)
// expect: drmModeAddFB2(flags)
// expect: drmModeAddFB2WithModifiers(bo_handles)
// expect: drmModeAddFB2WithModifiers(modifier)
// expect: drmModeAddFB2(buf_id) points to unaddressable
// expect: drmModeDirtyFB(clips)
// expect: drmModeSetCrtc(mode).flags
// expect: drmModeSetCrtc(mode).clock
// expect: drmModeSetCrtc(connectors)
// expect: drmModeSetCrtc(x)
// expect: drmModeCrtcSetGamma(blue)
// expect: drmModeMoveCursor(y)
// expect: drmModeSetCursor2(hot_x)
// expect: drmModeSetPlane(src_h)
// expect: drmModePageFlip(flags)
// expect: drmWaitVBlank(vbl).request.sequence
// expect: drmHandleEvent(evctx).page_flip_handler2
// expect: drmModeAtomicAddProperty(value)
// expect: drmModeAtomicAddProperty(property_id)
// expect: drmModeAtomicCommit(req) points to unaddressable
// expect: drmModeObjectSetProperty(value)
// expect: drmModeCreatePropertyBlob(data)
// expect: drmPrimeHandleToFD(flags)
// expect: drmCloseBufferHandle(handle)
// expect: drmSyncobjTimelineWait(points)
// expect: drmModeCreateLease(objects)
// expect: not wrong count
// expect: not Syscall param
// expect: ERROR SUMMARY: 28 errors
// needs: virtio-gpu
// stock: yes
// libs: -idirafter /usr/include/libdrm -ldrm
#include "screen.h"

static void add_framebuffers(void)
{
    uint32_t id, stride, format = DRM_FORMAT_XRGB8888;
    uint64_t size;
    REPORTED(drmModeCreateDumbBuffer(card, width, UNSET(uint32_t), 32, 0, &id, &stride, &size));

    uint32_t handles[4] = {handle}, pitches[4] = {pitch}, offsets[4];
    REPORTED(drmModeAddFB2(card, width, height, format, handles, pitches, offsets, &id, 0));

    struct planes *p = one_plane();
    p->handles[1] = handle;
    p->offsets[1] = pitch * height / 2;
    REPORTED(
        drmModeAddFB2(card, 64, 64, DRM_FORMAT_NV12, p->handles, p->pitches, p->offsets, &id, 0));

    uint32_t zeros[4] = {0};
    REPORTED(drmModeAddFB2(card, 64, 64, format, handles, pitches, zeros, &id, UNSET(uint32_t)));
    REPORTED(drmModeAddFB2WithModifiers(card, 64, 64, format, one_plane()->handles, pitches, zeros,
                                        (uint64_t[4]){0}, &id, DRM_MODE_FB_MODIFIERS));
    p->modifiers[0] = DRM_FORMAT_MOD_LINEAR;
    REPORTED(drmModeAddFB2WithModifiers(card, 64, 64, format, handles, pitches, zeros, p->modifiers,
                                        &id, DRM_MODE_FB_MODIFIERS));

    /* With no width the call fails, and stores nothing. */
    uint32_t *volatile gone = NEW(uint32_t);
    free(gone);
    REPORTED(drmModeAddFB2(card, 0, 64, format, handles, pitches, zeros, gone, 0));

    drmModeClip *damage = fresh(2 * sizeof *damage);
    damage[0] = (drmModeClip){0, 0, 8, 8};
    REPORTED(drmModeDirtyFB(card, framebuffer, damage, 2));
}

static void set_modes(void)
{
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, MODE_WITHOUT(flags)));
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, MODE_WITHOUT(clock)));
    uint32_t *clones = fresh(2 * sizeof *clones);
    clones[0] = connector;
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, clones, 2, &mode));
    REPORTED(drmModeSetCrtc(card, crtc, framebuffer, UNSET(uint32_t), 0, &connector, 1, &mode));

    uint16_t ramp[256] = {0}, *blue = fresh(sizeof ramp);
    memcpy(blue, ramp, 256);
    REPORTED(drmModeCrtcSetGamma(card, crtc, 256, ramp, ramp, blue));
}

static void note_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                      void *data)
{
    sink++;
}

static void show_frames(void)
{
    struct pointer {
        int x, y, hot_x, hot_y;
    } *pointer = NEW(struct pointer);
    pointer->x = pointer->hot_y = 10;
    REPORTED(drmModeMoveCursor(card, crtc, pointer->x, pointer->y));
    REPORTED(drmModeSetCursor2(card, crtc, handle, 64, 64, pointer->hot_x, pointer->hot_y));
    REPORTED(drmModeSetPlane(card, plane, crtc, framebuffer, 0, 0, 0, width, height, 0, 0,
                             width << 16, UNSET(uint32_t)));
    REPORTED(drmModePageFlip(card, crtc, framebuffer, UNSET(uint32_t), NULL));

    drmVBlank *blank = NEW(drmVBlank);
    blank->request.type = DRM_VBLANK_RELATIVE;
    REPORTED(drmWaitVBlank(card, blank));

    /* An empty file stands for the card, since a real flip would jump to the unset handler. */
    drmEventContext *events = NEW(drmEventContext);
    events->version = DRM_EVENT_CONTEXT_VERSION;
    events->page_flip_handler = note_flip;
    REPORTED(drmHandleEvent(scratch(), events));
}

static void set_properties(void)
{
    uint32_t left = property_of(plane, "CRTC_X"), id;
    drmModeAtomicReq *request = drmModeAtomicAlloc();
    REPORTED(drmModeAtomicAddProperty(request, plane, left, UNSET(uint64_t)));
    SILENT(drmModeAtomicCommit(card, request, DRM_MODE_ATOMIC_TEST_ONLY, NULL));
    drmModeAtomicSetCursor(request, 0);
    REPORTED(drmModeAtomicAddProperty(request, plane, UNSET(uint32_t), 0));
    SILENT(drmModeAtomicCommit(card, request, DRM_MODE_ATOMIC_TEST_ONLY, NULL));

    /* Being empty, this one is not followed any further. */
    request = drmModeAtomicAlloc();
    drmModeAtomicFree(request);
    REPORTED(drmModeAtomicCommit(card, request, 0, NULL));

    REPORTED(drmModeObjectSetProperty(card, plane, DRM_MODE_OBJECT_PLANE, left, UNSET(uint64_t)));
    struct drm_color_ctm *matrix = NEW(struct drm_color_ctm);
    matrix->matrix[0] = matrix->matrix[4] = matrix->matrix[8] = 1ULL << 32;
    REPORTED(drmModeCreatePropertyBlob(card, matrix, sizeof *matrix, &id));
}

static void share(void)
{
    int fd;
    uint32_t id, *objects = fresh(3 * sizeof *objects);
    REPORTED(drmPrimeHandleToFD(card, handle, UNSET(uint32_t), &fd));
    REPORTED(drmCloseBufferHandle(card, UNSET(uint32_t)));
    REPORTED(drmSyncobjTimelineWait(card, &handle, NEW(uint64_t), 1, 0, 0, NULL));
    objects[0] = connector;
    objects[1] = crtc;
    REPORTED(drmModeCreateLease(card, objects, 3, 0, &id));
}

int main(void)
{
    open_screen();
    add_framebuffers();
    set_modes();
    show_frames();
    set_properties();
    share();
    return 0;
}
