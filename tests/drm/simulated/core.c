#include "gpu.h"

#include <drm/drm_fourcc.h>

static int card;

static long two_encoders_three_properties(void *argument)
{
    struct drm_mode_get_connector *connector = argument;
    for (unsigned i = 0; i < 2 && connector->count_encoders >= 2; i++)
        REPLY(TARGET(uint32_t, connector->encoders_ptr)[i], 30 + i);
    for (unsigned i = 0; i < 3 && i < connector->count_props; i++) {
        REPLY(TARGET(uint32_t, connector->props_ptr)[i], 1 + i);
        REPLY(TARGET(uint64_t, connector->prop_values_ptr)[i], 0);
    }
    REPLY(connector->count_encoders, 2);
    REPLY(connector->count_props, 3);
    REPLY(connector->connection, 1);
    return 0;
}

static void lists_that_do_not_fit(void)
{
    uint32_t encoders[4], properties[4];
    uint64_t values[4];
    struct drm_mode_get_connector connector = {
        .encoders_ptr = POINTER(encoders),
        .props_ptr = POINTER(properties),
        .prop_values_ptr = POINTER(values),
        .count_encoders = 4,
        .count_props = 4,
    };
    IOCTL(card, DRM_IOCTL_MODE_GETCONNECTOR, &connector, two_encoders_three_properties);
    READS(connector.count_props, ".count_props");
    IGNORES(connector.modes_ptr);
    IGNORES(connector.pad);
    NEEDS(values[3], ".prop_values_ptr");
    LEAVES(encoders[2]);
    LEAVES(properties[3]);

    connector.count_encoders = connector.count_props = 1;
    IOCTL(card, DRM_IOCTL_MODE_GETCONNECTOR, &connector, two_encoders_three_properties);
    LEAVES(encoders);
    LEAVES(properties[1]);
}

static long blob_of_8_bytes(void *argument)
{
    struct drm_mode_get_blob *blob = argument;
    if (blob->length == 8)
        REPLY(*TARGET(uint64_t, blob->data), 1);
    REPLY(blob->length, 8);
    return 0;
}

static void blob_needs_its_exact_length(void)
{
    uint64_t data[2];
    struct drm_mode_get_blob blob = {.length = 8, .data = POINTER(data)};
    IOCTL(card, DRM_IOCTL_MODE_GETPROPBLOB, &blob, blob_of_8_bytes);
    blob.length = sizeof data;
    LEAVES(data);
}

static long range_property(void *argument)
{
    REPLY(((struct drm_mode_get_property *)argument)->flags, DRM_MODE_PROP_RANGE);
    return 0;
}

static long enum_property(void *argument)
{
    REPLY(((struct drm_mode_get_property *)argument)->flags, DRM_MODE_PROP_ENUM);
    return 0;
}

static void only_enumerations_have_names(void)
{
    struct drm_mode_property_enum names[2];
    struct drm_mode_get_property property = {.count_enum_blobs = 2,
                                             .enum_blob_ptr = POINTER(names)};
    IOCTL(card, DRM_IOCTL_MODE_GETPROPERTY, &property, range_property);
    LEAVES(names);
    IOCTL(card, DRM_IOCTL_MODE_GETPROPERTY, &property, enum_property);
    WRITES(names);
}

static void crtc_on_and_off(void)
{
    uint32_t connectors[2] = {0};
    struct drm_mode_crtc crtc = {.set_connectors_ptr = POINTER(connectors), .mode.name = "640x480"};
    IOCTL(card, DRM_IOCTL_MODE_SETCRTC, &crtc, NULL);
    IGNORES(crtc.mode);
    IGNORES(crtc.fb_id);
    crtc.mode_valid = crtc.count_connectors = 1;
    READS(crtc.mode.htotal, ".mode.htotal");
    READS(crtc.mode.name[7], ".mode.name");
    IGNORES(crtc.mode.name[8]);
    READS(connectors[0], ".set_connectors_ptr");
    IGNORES(connectors[1]);
}

static long framebuffer_40(void *argument)
{
    REPLY(((struct drm_mode_fb_cmd2 *)argument)->fb_id, 40);
    return 0;
}

static void planes_by_format(void)
{
    struct drm_mode_fb_cmd2 framebuffer = {.pixel_format = DRM_FORMAT_XRGB8888};
    IOCTL(card, DRM_IOCTL_MODE_ADDFB2, &framebuffer, framebuffer_40);
    CREATES("DRM framebuffer", 40, 0);
    IGNORES(framebuffer.pitches[1]);
    READS(framebuffer.modifier[3], ".modifier");
    framebuffer.pixel_format = DRM_FORMAT_NV12;
    READS(framebuffer.pitches[1], ".pitches");
    IGNORES(framebuffer.handles[2]);
    framebuffer.pixel_format = DRM_FORMAT_YUV420;
    READS(framebuffer.handles[2], ".handles");
    IGNORES(framebuffer.offsets[3]);
    framebuffer.flags = DRM_MODE_FB_MODIFIERS;
    READS(framebuffer.offsets[3], ".offsets");

    uint32_t id = 40;
    IOCTL(card, DRM_IOCTL_MODE_RMFB, &id, NULL);
    RELEASES("DRM framebuffer", 40);
}

static long dumb_buffer(void *argument)
{
    struct drm_mode_create_dumb *buffer = argument;
    REPLY(buffer->handle, 7);
    REPLY(buffer->size, 8192);
    return 0;
}

static void buffers_are_noted(void)
{
    IOCTL(card, DRM_IOCTL_MODE_CREATE_DUMB, &(struct drm_mode_create_dumb){0}, dumb_buffer);
    CREATES("GEM buffer", 7, 8192);
    IOCTL(card, DRM_IOCTL_GEM_CLOSE, &(struct drm_gem_close){.handle = 7}, NULL);
    RELEASES("GEM buffer", 7);
}

static void vblank_union(void)
{
    union drm_wait_vblank wait = {.request.type = _DRM_VBLANK_RELATIVE};
    IOCTL(card, DRM_IOCTL_WAIT_VBLANK, &wait, NULL);
    READS(wait.request.sequence, ".request.sequence");
    IGNORES(wait.request.signal);
    WRITES(wait.reply.tval_usec);
    wait.request.type |= _DRM_VBLANK_EVENT;
    LEAVES(wait.reply.tval_usec);
}

static void syncobjs(void)
{
    uint32_t handles[2] = {0};
    uint64_t points[2] = {0};
    struct drm_syncobj_timeline_array array = {POINTER(handles), POINTER(points), 2, 0};
    IOCTL(card, DRM_IOCTL_SYNCOBJ_TIMELINE_SIGNAL, &array, NULL);
    READS(points[1], ".points");
    IOCTL(card, DRM_IOCTL_SYNCOBJ_QUERY, &array, NULL);
    READS(handles[1], ".handles");
    IGNORES(points);
    WRITES(points);

    struct drm_syncobj_handle import = {.handle = 3};
    IOCTL(card, DRM_IOCTL_SYNCOBJ_FD_TO_HANDLE, &import, NULL);
    IGNORES(import.handle);
    CREATES("DRM sync object", 3, 0);
    import.flags = DRM_SYNCOBJ_FD_TO_HANDLE_FLAGS_IMPORT_SYNC_FILE;
    READS(import.handle, ".handle");
}

static long one_buffer_size(void *argument)
{
    REPLY(((struct drm_buf_info *)argument)->count, 1);
    return 0;
}

static void legacy_buffers(void)
{
    struct drm_buf_desc sizes[2];
    struct drm_buf_info info = {.count = 2, .list = sizes};
    IOCTL(card, DRM_IOCTL_INFO_BUFS, &info, one_buffer_size);
    WRITES(sizes[0].high_mark);
    LEAVES(sizes[0].flags);
    LEAVES(sizes[1]);
}

static void fields_that_came_later(void)
{
    uint32_t handle = 1;
    struct drm_syncobj_wait wait = {.handles = POINTER(&handle), .count_handles = 1};
    IOCTL(card, DRM_IOCTL_SYNCOBJ_WAIT, &wait, NULL);
    IGNORES(wait.deadline_nsec);
    wait.flags = DRM_SYNCOBJ_WAIT_FLAGS_WAIT_DEADLINE;
    READS(wait.deadline_nsec, ".deadline_nsec");

    struct drm_mode_closefb framebuffer = {.fb_id = 9};
    IOCTL(card, DRM_IOCTL_MODE_CLOSEFB, &framebuffer, NULL);
    RELEASES("DRM framebuffer", 9);
}

static void blobs_with_unread_bytes(void)
{
    struct drm_mode_modeinfo mode = {.name = "8x8"};
    struct drm_mode_create_blob blob = {.data = POINTER(&mode), .length = sizeof mode};
    IOCTL(card, DRM_IOCTL_MODE_CREATEPROPBLOB, &blob, NULL);
    READS(mode.vtotal, ".data.vtotal");
    READS(mode.name[3], ".data.name");
    IGNORES(mode.name[4]);

    static struct drm_color_lut table[256];
    blob = (struct drm_mode_create_blob){.data = POINTER(table), .length = sizeof table};
    READS(table[255].blue, ".data[255].blue");
    IGNORES(table[255].reserved);
}

void run_scenarios(void)
{
    card = simulate_gpu("some_driver");
    lists_that_do_not_fit();
    blob_needs_its_exact_length();
    only_enumerations_have_names();
    crtc_on_and_off();
    planes_by_format();
    buffers_are_noted();
    vblank_union();
    syncobjs();
    legacy_buffers();
    fields_that_came_later();
    blobs_with_unread_bytes();
}
