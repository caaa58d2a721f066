/* A display, driven through the distribution's libdrm as a kiosk would drive it. */
#include "tries.h"

#include <drm_fourcc.h>
#include <stddef.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define NEW(type) ((type *)fresh(sizeof(type)))

/* A value that nobody has set. */
#define UNSET(type) (*(volatile __typeof__(type) *)fresh(16))

struct planes {
    uint32_t handles[4], pitches[4], offsets[4];
    uint64_t modifiers[4];
};

static int card;
static uint32_t connector, crtc, plane, framebuffer, handle, pitch, width, height;
static drmModeModeInfo mode;

/* Only the first plane's entries are set. */
static inline struct planes *one_plane(void)
{
    struct planes *planes = NEW(struct planes);
    planes->handles[0] = handle;
    planes->pitches[0] = pitch;
    planes->offsets[0] = 0;
    return planes;
}

/* The display's mode, as a program might fill it in that forgets one field. */
#define MODE_WITHOUT(field) mode_without(offsetof(drmModeModeInfo, field), sizeof mode.field)

static inline drmModeModeInfo *mode_without(size_t offset, size_t size)
{
    char *copy = fresh(sizeof mode);
    memcpy(copy, &mode, offset);
    memcpy(copy + offset + size, (char *)&mode + offset + size, sizeof mode - offset - size);
    return (drmModeModeInfo *)copy;
}

static inline void open_screen(void)
{
    card = open("/dev/dri/card0", O_RDWR);
    NEED(card >= 0 && drmSetClientCap(card, DRM_CLIENT_CAP_ATOMIC, 1) == 0);
    drmModeRes *resources = drmModeGetResources(card);
    drmModePlaneRes *all_planes = drmModeGetPlaneResources(card);
    NEED(resources && all_planes);
    connector = resources->connectors[0];
    crtc = resources->crtcs[0];
    plane = all_planes->planes[0];
    drmModeConnector *output = drmModeGetConnector(card, connector);
    NEED(output && drmModeConnectorGetPossibleCrtcs(card, output) & 1);
    mode = output->modes[output->count_modes - 1];
    width = mode.hdisplay;
    height = mode.vdisplay;
    drmModeFreeConnector(output);
    drmModeFreePlaneResources(all_planes);
    drmModeFreeResources(resources);

    uint64_t size;
    NEED(drmModeCreateDumbBuffer(card, width, height, 32, 0, &handle, &pitch, &size) == 0);
    struct planes *planes = one_plane();
    NEED(drmModeAddFB2(card, width, height, DRM_FORMAT_XRGB8888, planes->handles, planes->pitches,
                       planes->offsets, &framebuffer, 0) == 0);
    NEED(drmModeSetCrtc(card, crtc, framebuffer, 0, 0, &connector, 1, &mode) == 0);
}

static inline uint32_t property_of(uint32_t object, const char *name)
{
    drmModeObjectProperties *list = drmModeObjectGetProperties(card, object, DRM_MODE_OBJECT_ANY);
    uint32_t found = 0;
    for (uint32_t i = 0; list && !found && i < list->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(card, list->props[i]);
        found = strcmp(property->name, name) == 0 ? property->prop_id : 0;
        drmModeFreeProperty(property);
    }
    drmModeFreeObjectProperties(list);
    NEED(found);
    return found;
}
