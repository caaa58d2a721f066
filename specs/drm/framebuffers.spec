# Framebuffers and dumb buffers: drivers/gpu/drm/drm_framebuffer.c, drm_fourcc.c and
# drm_dumb_buffers.c.
include <drm/drm.h>
include <drm/drm_fourcc.h>
import "../common/devices.spec"
import "common.spec"

# Formats that Linux 6.1's headers lack are given by their codes.
const fourcc(a, b, c, d) = a | b << 8 | c << 16 | d << 24
const is_deep_planar(f, bits) = f == fourcc('S', '0', '1', bits) ||
    f == fourcc('S', '2', '1', bits) || f == fourcc('S', '4', '1', bits)
const has_three_planes(f) = f == DRM_FORMAT_YUV410 || f == DRM_FORMAT_YVU410 ||
    f == DRM_FORMAT_YUV411 || f == DRM_FORMAT_YVU411 || f == DRM_FORMAT_YUV420 ||
    f == DRM_FORMAT_YVU420 || f == DRM_FORMAT_YUV422 || f == DRM_FORMAT_YVU422 ||
    f == DRM_FORMAT_YUV444 || f == DRM_FORMAT_YVU444 || f == DRM_FORMAT_Q410 ||
    f == DRM_FORMAT_Q401 || is_deep_planar(f, '0') || is_deep_planar(f, '2') ||
    is_deep_planar(f, '6') || f == fourcc('T', '4', '3', '0')
const has_two_planes(f) = f == DRM_FORMAT_NV12 || f == DRM_FORMAT_NV21 || f == DRM_FORMAT_NV15 ||
    f == DRM_FORMAT_NV16 || f == DRM_FORMAT_NV61 || f == DRM_FORMAT_NV24 || f == DRM_FORMAT_NV42 ||
    f == DRM_FORMAT_P010 || f == DRM_FORMAT_P012 || f == DRM_FORMAT_P016 || f == DRM_FORMAT_P030 ||
    f == DRM_FORMAT_P210 || f == DRM_FORMAT_RGB565_A8 || f == DRM_FORMAT_BGR565_A8 ||
    f == DRM_FORMAT_RGB888_A8 || f == DRM_FORMAT_BGR888_A8 || f == DRM_FORMAT_XRGB8888_A8 ||
    f == DRM_FORMAT_XBGR8888_A8 || f == DRM_FORMAT_RGBX8888_A8 || f == DRM_FORMAT_BGRX8888_A8 ||
    f == fourcc('N', 'V', '2', '0') || f == fourcc('N', 'V', '3', '0') ||
    f == fourcc('P', '2', '3', '0')

ioctl DRM_IOCTL_MODE_ADDFB on drm -> in struct drm_mode_fb_cmd {
    out fb_id
    creates framebuffer fb_id
}

# The entries of planes that the format lacks must be zero only if the caller knows of modifiers.
ioctl DRM_IOCTL_MODE_ADDFB2 on drm -> in struct drm_mode_fb_cmd2 {
    let planes = flags & DRM_MODE_FB_MODIFIERS ? 4 : (
        has_three_planes(pixel_format) ? 3 : has_two_planes(pixel_format) ? 2 : 1)
    handles: in u32[planes]
    pitches: in u32[planes]
    offsets: in u32[planes]
    out fb_id
    creates framebuffer fb_id
}
ioctl DRM_IOCTL_MODE_RMFB on drm -> in uint { releases framebuffer value }
ioctl DRM_IOCTL_MODE_CLOSEFB on drm -> in struct drm_mode_closefb { releases framebuffer fb_id }

# These two open new handles for the master, one for each distinct buffer.
ioctl DRM_IOCTL_MODE_GETFB on drm -> struct drm_mode_fb_cmd {
    in fb_id
    out *
    if handle { creates gem_buffer handle }
}
ioctl DRM_IOCTL_MODE_GETFB2 on drm -> struct drm_mode_fb_cmd2 {
    in fb_id
    handles { out value; if value { creates gem_buffer value } }
    out *
}
ioctl DRM_IOCTL_MODE_DIRTYFB on drm -> struct drm_mode_fb_dirty_cmd {
    in fb_id, flags, num_clips
    if num_clips { clips_ptr -> in struct drm_clip_rect[num_clips] } else { in clips_ptr }
    if flags & DRM_MODE_FB_DIRTY_ANNOTATE_FILL { in color }
}

# A dumb buffer is a GEM buffer, and DRM_IOCTL_GEM_CLOSE releases it as well.
ioctl DRM_IOCTL_MODE_CREATE_DUMB on drm -> struct drm_mode_create_dumb {
    in height, width, bpp
    ignore flags
    out handle, pitch, size
    creates gem_buffer handle size size
}
ioctl DRM_IOCTL_MODE_MAP_DUMB on drm -> struct drm_mode_map_dumb {
    in handle
    out offset
    ignore pad
}
ioctl DRM_IOCTL_MODE_DESTROY_DUMB on drm -> in struct drm_mode_destroy_dumb {
    releases gem_buffer handle
}
