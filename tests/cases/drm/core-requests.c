// The other core requests that the guests' drivers serve, each with only its inputs set.
// expect: clean
// expect: not unhandled
// needs: virtio-gpu
// libs: -idirafter /usr/x86_64-linux-gnu/include
#include "display.h"

static void identify(int card)
{
    char name[sizeof "virtio_gpu" - 1];
    struct drm_version *version = fresh(sizeof *version);
    version->name = name;
    version->name_len = sizeof name;
    version->date_len = version->desc_len = 0;
    NEED(ioctl(card, DRM_IOCTL_VERSION, version) == 0);
    DEFCHECK_MAKE_MEM_UNDEFINED(name, sizeof name);
    version->date_len = version->desc_len = 0;
    NEED(ioctl(card, DRM_IOCTL_VERSION, version) == 0);
    use(name, sizeof name);

    struct drm_set_version *wanted = fresh(sizeof *wanted);
    wanted->drm_di_major = wanted->drm_di_minor = 1;
    wanted->drm_dd_major = -1;
    NEED(ioctl(card, DRM_IOCTL_SET_VERSION, wanted) == 0);
    struct drm_unique unique = {64, fresh(64)};
    ask(card, DRM_IOCTL_GET_UNIQUE, &unique, unique.unique, 4);

    struct drm_get_cap *capability = fresh(sizeof *capability);
    capability->capability = DRM_CAP_DUMB_BUFFER;
    ASK(card, DRM_IOCTL_GET_CAP, capability, capability->value);
    struct drm_client *client = fresh(sizeof *client);
    client->idx = 0;
    ASK(card, DRM_IOCTL_GET_CLIENT, client, client->pid);
    struct drm_auth token;
    ASK(card, DRM_IOCTL_GET_MAGIC, &token, token);
    NEED(ioctl(card, DRM_IOCTL_AUTH_MAGIC, &token) == 0);
}

static void share_by_name(int card)
{
    struct drm_gem_flink *flink = fresh(sizeof *flink);
    flink->handle = create_dumb(card, 64, 64)->handle;
    ASK(card, DRM_IOCTL_GEM_FLINK, flink, flink->name);
    struct drm_gem_open *opened = fresh(sizeof *opened);
    opened->name = flink->name;
    ASK(card, DRM_IOCTL_GEM_OPEN, opened, opened->size);
    NEED(ioctl(card, DRM_IOCTL_MODE_DESTROY_DUMB, &opened->handle) == 0);
}

static void inspect(const struct display *display)
{
    int card = display->card;
    uint32_t format;
    struct drm_mode_get_plane *plane = fresh(sizeof *plane);
    plane->plane_id = display->plane;
    plane->count_format_types = 1;
    plane->format_type_ptr = POINTER(&format);
    ASK(card, DRM_IOCTL_MODE_GETPLANE, plane, format);

    struct drm_mode_fb_cmd *old = fresh(sizeof *old);
    old->fb_id = display->framebuffer;
    ASK(card, DRM_IOCTL_MODE_GETFB, old, old->pitch);
    NEED(ioctl(card, DRM_IOCTL_MODE_ADDFB, old) == 0);
    NEED(ioctl(card, DRM_IOCTL_MODE_RMFB, &old->fb_id) == 0);
    struct drm_mode_fb_cmd2 *planar = fresh(sizeof *planar);
    planar->fb_id = display->framebuffer;
    ASK(card, DRM_IOCTL_MODE_GETFB2, planar, planar->modifier);

    uint64_t content = 1, copy;
    struct drm_mode_create_blob made = {POINTER(&content), sizeof content};
    NEED(ioctl(card, DRM_IOCTL_MODE_CREATEPROPBLOB, &made) == 0);
    struct drm_mode_get_blob blob = {made.blob_id, sizeof copy, POINTER(&copy)};
    ASK(card, DRM_IOCTL_MODE_GETPROPBLOB, &blob, copy);
    NEED(ioctl(card, DRM_IOCTL_MODE_DESTROYPROPBLOB, &made.blob_id) == 0);
}

static void draw_without_atomic(const struct display *display)
{
    int card = display->card;
    struct drm_mode_crtc *crtc = fresh(sizeof *crtc);
    crtc->crtc_id = display->crtc;
    crtc->fb_id = display->framebuffer;
    crtc->x = crtc->y = 0;
    crtc->mode_valid = crtc->count_connectors = 1;
    crtc->set_connectors_ptr = POINTER(&display->connector);
    memcpy(&crtc->mode, &display->mode, offsetof(struct drm_mode_modeinfo, name));
    strcpy(crtc->mode.name, "small");
    NEED(ioctl(card, DRM_IOCTL_MODE_SETCRTC, crtc) == 0);

    struct drm_mode_fb_dirty_cmd *dirty = fresh(sizeof *dirty);
    struct drm_clip_rect corner = {0, 0, 8, 8};
    dirty->fb_id = display->framebuffer;
    dirty->flags = 0;
    dirty->num_clips = 1;
    dirty->clips_ptr = POINTER(&corner);
    NEED(ioctl(card, DRM_IOCTL_MODE_DIRTYFB, dirty) == 0);

    struct drm_mode_cursor2 *cursor = fresh(sizeof *cursor);
    cursor->flags = DRM_MODE_CURSOR_MOVE;
    cursor->crtc_id = display->crtc;
    cursor->x = cursor->y = 1;
    NEED(ioctl(card, DRM_IOCTL_MODE_CURSOR2, cursor) == 0);

    struct drm_mode_set_plane *off = fresh(sizeof *off);
    off->plane_id = display->plane;
    off->fb_id = 0;
    NEED(ioctl(card, DRM_IOCTL_MODE_SETPLANE, off) == 0);
}

static void lease(const struct display *display)
{
    uint32_t objects[] = {display->connector, display->crtc, display->plane};
    struct drm_mode_create_lease *made = fresh(sizeof *made);
    made->object_ids = POINTER(objects);
    made->object_count = 3;
    made->flags = 0;
    NEED(ioctl(display->card, DRM_IOCTL_MODE_CREATE_LEASE, made) == 0);
    struct drm_mode_get_lease held = {3, 0, POINTER(objects)};
    ASK((int)made->fd, DRM_IOCTL_MODE_GET_LEASE, &held, objects);
    uint32_t lessee;
    struct drm_mode_list_lessees lessees = {1, 0, POINTER(&lessee)};
    ASK(display->card, DRM_IOCTL_MODE_LIST_LESSEES, &lessees, lessee);
    NEED(ioctl(display->card, DRM_IOCTL_MODE_REVOKE_LEASE, &lessee) == 0);
    NEED(ioctl(display->card, DRM_IOCTL_DROP_MASTER) == 0);
}

int main(void)
{
    struct display display = open_display(VIRTIO_GPU);
    identify(display.card);
    share_by_name(display.card);
    inspect(&display);
    draw_without_atomic(&display);
    lease(&display);
    return 0;
}
