/* Lights a card's first display with an atomic commit, leaving unset all that need not be set. */
#include "card.h"

#include <drm/drm_fourcc.h>

#define MAX_PROPERTIES 32

struct display {
    int card;
    uint32_t connector, crtc, plane, framebuffer;
    struct drm_mode_modeinfo mode;
};

struct commit {
    uint32_t objects[3], counts[3], properties[MAX_PROPERTIES];
    uint64_t values[MAX_PROPERTIES];
    uint32_t object_count, property_count;
};

static inline void find_objects(struct display *display)
{
    struct drm_mode_card_res resources = {
        .crtc_id_ptr = POINTER(&display->crtc),
        .connector_id_ptr = POINTER(&display->connector),
        .count_crtcs = 1,
        .count_connectors = 1,
    };
    NEED(ioctl(display->card, DRM_IOCTL_MODE_GETRESOURCES, &resources) == 0);
    struct drm_mode_get_plane_res planes = {POINTER(&display->plane), 1};
    NEED(ioctl(display->card, DRM_IOCTL_MODE_GETPLANERESOURCES, &planes) == 0);

    struct drm_mode_get_connector connector = {.connector_id = display->connector};
    NEED(ioctl(display->card, DRM_IOCTL_MODE_GETCONNECTOR, &connector) == 0);
    struct drm_mode_modeinfo *modes = NEW(struct drm_mode_modeinfo, connector.count_modes);
    connector.modes_ptr = POINTER(modes);
    connector.count_props = connector.count_encoders = 0;
    uint32_t count = connector.count_modes;
    NEED(ioctl(display->card, DRM_IOCTL_MODE_GETCONNECTOR, &connector) == 0);
    DEFCHECK_MAKE_MEM_UNDEFINED(modes, count * sizeof *modes);
    connector.count_props = connector.count_encoders = 0;
    NEED(ioctl(display->card, DRM_IOCTL_MODE_GETCONNECTOR, &connector) == 0);
    display->mode = modes[count - 1];
}

static inline void add_framebuffer(struct display *display)
{
    struct drm_mode_create_dumb *buffer =
        create_dumb(display->card, display->mode.hdisplay, display->mode.vdisplay);
    struct drm_mode_fb_cmd2 *framebuffer = NEW(struct drm_mode_fb_cmd2, 1);
    framebuffer->width = buffer->width;
    framebuffer->height = buffer->height;
    framebuffer->pixel_format = DRM_FORMAT_XRGB8888;
    framebuffer->flags = framebuffer->offsets[0] = 0;
    framebuffer->handles[0] = buffer->handle;
    framebuffer->pitches[0] = buffer->pitch;
    memset(framebuffer->modifier, 0, sizeof framebuffer->modifier);
    NEED(ioctl(display->card, DRM_IOCTL_MODE_ADDFB2, framebuffer) == 0);
    display->framebuffer = framebuffer->fb_id;
}

static inline struct display open_display(const char *path)
{
    struct display display = {.card = open_card(path)};
    struct drm_set_client_cap atomic = {DRM_CLIENT_CAP_ATOMIC, 1};
    NEED(ioctl(display.card, DRM_IOCTL_SET_CLIENT_CAP, &atomic) == 0);
    find_objects(&display);
    add_framebuffer(&display);
    return display;
}

static inline uint32_t find_property(int card, uint32_t object, const char *name)
{
    uint32_t ids[MAX_PROPERTIES];
    uint64_t values[MAX_PROPERTIES];
    struct drm_mode_obj_get_properties list = {POINTER(ids), POINTER(values), MAX_PROPERTIES,
                                               object, DRM_MODE_OBJECT_ANY};
    NEED(ioctl(card, DRM_IOCTL_MODE_OBJ_GETPROPERTIES, &list) == 0);
    for (uint32_t i = 0; i < list.count_props; i++) {
        struct drm_mode_get_property property;
        property.prop_id = ids[i];
        property.count_values = property.count_enum_blobs = 0;
        NEED(ioctl(card, DRM_IOCTL_MODE_GETPROPERTY, &property) == 0);
        if (!strcmp(property.name, name))
            return ids[i];
    }
    exit(2);
}

static inline void set(struct commit *commit, int card, uint32_t object, const char *name,
                       uint64_t value)
{
    if (!commit->object_count || commit->objects[commit->object_count - 1] != object) {
        commit->objects[commit->object_count] = object;
        commit->counts[commit->object_count++] = 0;
    }
    commit->counts[commit->object_count - 1]++;
    commit->properties[commit->property_count] = find_property(card, object, name);
    commit->values[commit->property_count++] = value;
}

static inline struct commit *plan_modeset(const struct display *display)
{
    int card = display->card;
    struct drm_mode_create_blob mode = {POINTER(&display->mode), sizeof display->mode};
    NEED(ioctl(card, DRM_IOCTL_MODE_CREATEPROPBLOB, &mode) == 0);
    struct commit *commit = NEW(struct commit, 1);
    commit->object_count = commit->property_count = 0;
    set(commit, card, display->connector, "CRTC_ID", display->crtc);
    set(commit, card, display->plane, "FB_ID", display->framebuffer);
    set(commit, card, display->plane, "CRTC_ID", display->crtc);
    set(commit, card, display->plane, "SRC_W", (uint64_t)display->mode.hdisplay << 16);
    set(commit, card, display->plane, "SRC_H", (uint64_t)display->mode.vdisplay << 16);
    set(commit, card, display->plane, "CRTC_W", display->mode.hdisplay);
    set(commit, card, display->plane, "CRTC_H", display->mode.vdisplay);
    set(commit, card, display->crtc, "MODE_ID", mode.blob_id);
    set(commit, card, display->crtc, "ACTIVE", 1);
    return commit;
}

static inline int submit(int card, const struct commit *commit, uint32_t flags)
{
    struct drm_mode_atomic *atomic = NEW(struct drm_mode_atomic, 1);
    atomic->flags = DRM_MODE_ATOMIC_ALLOW_MODESET | flags;
    atomic->count_objs = commit->object_count;
    atomic->objs_ptr = POINTER(commit->objects);
    atomic->count_props_ptr = POINTER(commit->counts);
    atomic->props_ptr = POINTER(commit->properties);
    atomic->prop_values_ptr = POINTER(commit->values);
    atomic->reserved = 0;
    return ioctl(card, DRM_IOCTL_MODE_ATOMIC, atomic);
}

static inline void read_flip_event(const struct display *display)
{
    struct drm_event_vblank *events = NEW(struct drm_event_vblank, 4);
    NEED(read(display->card, events, 4 * sizeof *events) == sizeof *events);
    NEED(events->base.type == DRM_EVENT_FLIP_COMPLETE && events->crtc_id == display->crtc);
    use(events, sizeof *events);
}

/* Sets a mode with an out-fence, flips a page, and reads both events. */
static inline void show_two_frames(const char *path)
{
    struct display display = open_display(path);
    struct commit *commit = plan_modeset(&display);
    int32_t *fence = NEW(int32_t, 1);
    set(commit, display.card, display.crtc, "OUT_FENCE_PTR", POINTER(fence));
    *fence = -1;
    DEFCHECK_MAKE_MEM_UNDEFINED(fence, sizeof *fence);
    NEED(submit(display.card, commit, DRM_MODE_ATOMIC_TEST_ONLY) == 0 && *fence == -1);
    NEED(submit(display.card, commit, DRM_MODE_PAGE_FLIP_EVENT) == 0);
    NEED(close(*fence) == 0);
    read_flip_event(&display);

    struct drm_mode_crtc *crtc = NEW(struct drm_mode_crtc, 1);
    crtc->crtc_id = display.crtc;
    ASK(display.card, DRM_IOCTL_MODE_GETCRTC, crtc, crtc->mode);

    add_framebuffer(&display);
    struct drm_mode_crtc_page_flip flip = {display.crtc, display.framebuffer,
                                           DRM_MODE_PAGE_FLIP_EVENT};
    NEED(ioctl(display.card, DRM_IOCTL_MODE_PAGE_FLIP, &flip) == 0);
    read_flip_event(&display);
}
