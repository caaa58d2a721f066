// A session over Debian's libdrm leaves unset all that it may, and uses every answer.
// expect: clean
// needs: virtio-gpu
// stock: yes
// libs: -idirafter /usr/include/libdrm -ldrm
#include "screen.h"

static void ask_about_the_device(void)
{
    uint64_t *has_dumb_buffers = NEW(uint64_t);
    NEED(drmGetCap(card, DRM_CAP_DUMB_BUFFER, has_dumb_buffers) == 0 && *has_dumb_buffers == 1);
    drmSetVersion *version = NEW(drmSetVersion);
    version->drm_di_major = version->drm_dd_major = -1;
    NEED(drmSetInterfaceVersion(card, version) == 0);
    use(version, sizeof *version);
    drmDevicePtr *devices = fresh(16 * sizeof(drmDevicePtr));
    int count = drmGetDevices2(0, devices, 16);
    NEED(count > 0 && count == drmGetDevices2(0, NULL, UNSET(int)));
    NEED(drmDevicesEqual(devices[0], devices[0]));
    drmFreeDevices(devices, count);
}

static void list_formats(void)
{
    struct {
        struct drm_format_modifier_blob header;
        uint32_t formats[2];
        struct drm_format_modifier modifier;
    } table = {{1, 0, 2, sizeof table.header, 1, sizeof table.header + sizeof table.formats},
               {DRM_FORMAT_XRGB8888, DRM_FORMAT_NV12},
               {.formats = 3}};
    drmModeFormatModifierIterator *at = NEW(drmModeFormatModifierIterator);
    at->fmt_idx = at->mod_idx = 0;
    int count = 0;
    while (drmModeFormatModifierBlobIterNext(&(drmModePropertyBlobRes){.data = &table}, at))
        NEED(at->fmt == table.formats[count++] && at->mod == DRM_FORMAT_MOD_LINEAR);
    NEED(count == 2);
}

static void note_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                      void *has_flipped)
{
    *(int *)has_flipped = fd == card;
}

static void flip(void)
{
    int has_flipped = 0;
    drmEventContext *events = NEW(drmEventContext);
    events->version = 2;
    events->page_flip_handler = note_flip;
    NEED(drmModePageFlip(card, crtc, framebuffer, DRM_MODE_PAGE_FLIP_EVENT, &has_flipped) == 0);
    NEED(drmHandleEvent(card, events) == 0 && has_flipped);

    /* A program that awaits only vblanks need not set the other handlers. */
    events = NEW(drmEventContext);
    events->version = DRM_EVENT_CONTEXT_VERSION;
    events->vblank_handler = note_flip;
    NEED(drmHandleEvent(scratch(), events) == 0);
}

static void commit(void)
{
    uint32_t *blob = NEW(uint32_t);
    NEED(drmModeCreatePropertyBlob(card, &mode, sizeof mode, blob) == 0);
    drmModeAtomicReq *request = drmModeAtomicAlloc(), *more = drmModeAtomicAlloc();
    drmModeAtomicAddProperty(request, crtc, property_of(crtc, "MODE_ID"), *blob);
    drmModeAtomicAddProperty(more, plane, property_of(plane, "FB_ID"), framebuffer);
    NEED(drmModeAtomicMerge(request, more) == 0 && drmModeAtomicGetCursor(request) == 2);
    NEED(drmModeAtomicCommit(card, request, DRM_MODE_ATOMIC_ALLOW_MODESET, UNSET(void *)) == 0);
    drmModeAtomicFree(more);
    drmModeAtomicFree(request);
    NEED(drmModeDestroyPropertyBlob(card, *blob) == 0);
}

static void set_a_mode_with_a_short_name(void)
{
    drmModeModeInfo *own = NEW(drmModeModeInfo);
    memcpy(own, &mode, offsetof(drmModeModeInfo, name));
    strcpy(own->name, "own");
    NEED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, own) == 0);
}

static void turn_everything_off(void)
{
    uint32_t any = UNSET(uint32_t);
    NEED(drmModeSetCursor2(card, crtc, 0, any, any, any, any) == 0);
    NEED(drmModeSetPlane(card, plane, any, 0, any, any, any, any, any, any, any, any, any) == 0);
    NEED(drmModeSetCrtc(card, crtc, any, 0, 0, UNSET(uint32_t *), 0, NULL) == 0);
    NEED(drmModeRmFB(card, framebuffer) == 0 && drmModeDestroyDumbBuffer(card, handle) == 0);
}

int main(void)
{
    open_screen();
    ask_about_the_device();
    list_formats();
    flip();
    commit();
    set_a_mode_with_a_short_name();
    turn_everything_off();
    return drmClose(card);
}
