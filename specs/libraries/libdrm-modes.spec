# libdrm's mode-setting calls: xf86drmMode.c of version 2.4.114.
#
# An argument is `in` where the kernel acts on the field that it is copied to. What these functions
# allocate is zeroed, so their results need no marks. drmModeAttachMode and drmModeDetachMode have no
# entry, since the kernel ignores their requests.
include <xf86drmMode.h>
import "../drm/framebuffers.spec"
library "libdrm.so.2"

function drmIsKMS, drmModeGetResources, drmModeGetPlaneResources(fd fd)
function drmCheckModesettingSupported(busid -> in string)
function drmModeGetCrtc(fd fd, crtcId)
function drmModeGetEncoder(fd fd, encoder_id)
function drmModeGetConnector, drmModeGetConnectorCurrent(fd fd, connectorId)
function drmModeGetConnectorTypeName(connector_type)
function drmModeGetPlane(fd fd, plane_id)
function drmModeGetFB, drmModeGetFB2(fd fd, bufferId)
function drmModeConnectorGetPossibleCrtcs(fd fd, connector -> drmModeConnector {
    in count_encoders
    encoders -> in u32[count_encoders]
    ignore *
})

# A second release is the heap's to report.
function drmModeFreeResources, drmModeFreePlaneResources, drmModeFreeModeInfo(object)
function drmModeFreeCrtc, drmModeFreeEncoder, drmModeFreeConnector, drmModeFreePlane(object)
function drmModeFreeFB, drmModeFreeFB2(object)
function drmModeFreeProperty, drmModeFreePropertyBlob, drmModeFreeObjectProperties(object)

function drmModeCreateDumbBuffer(fd fd, width, height, bpp, flags, handle -> out u32,
                                 pitch -> out u32, size -> out u64) {
    ignore flags
}
function drmModeMapDumbBuffer(fd fd, handle, offset -> out u64)
function drmModeDestroyDumbBuffer(fd fd, handle)

# The entries of planes that the format lacks must be zero only if the caller knows of modifiers.
const entries_used(format, flags) = flags & DRM_MODE_FB_MODIFIERS ? 4 : (
    has_three_planes(format) ? 3 : has_two_planes(format) ? 2 : 1)
shape for_each_plane(format, flags) = in u32[entries_used(format, flags)]

function drmModeAddFB(fd fd, width, height, depth, bpp, pitch, bo_handle, buf_id -> out u32)
function drmModeAddFB2(fd fd, width, height, pixel_format,
                       bo_handles -> for_each_plane(pixel_format, flags),
                       pitches -> for_each_plane(pixel_format, flags),
                       offsets -> for_each_plane(pixel_format, flags), buf_id -> out u32, flags)
function drmModeAddFB2WithModifiers(fd fd, width, height, pixel_format,
                                    bo_handles -> for_each_plane(pixel_format, flags),
                                    pitches -> for_each_plane(pixel_format, flags),
                                    offsets -> for_each_plane(pixel_format, flags),
                                    modifier -> in u64[4], buf_id -> out u32, flags)
function drmModeRmFB(fd fd, bufferId)
function drmModeDirtyFB(fd fd, bufferId, clips, num_clips) {
    # As bytes, so that an unset rectangle is one error and not four.
    if num_clips { clips -> in byte[num_clips * sizeof(drmModeClip)] } else { in clips }
}

function drmModeSetCrtc(fd fd, crtcId, bufferId, x, y, connectors -> in u32[count], count,
                        mode -> drmModeModeInfo { name: in string; in * }) {
    if mode { in bufferId }
}
function drmModeCrtcSetGamma(fd fd, crtc_id, size, red -> in u16[size], green -> in u16[size],
                             blue -> in u16[size])
function drmModeCrtcGetGamma(fd fd, crtc_id, size, red -> out u16[size], green -> out u16[size],
                             blue -> out u16[size])
function drmModePageFlip(fd fd, crtc_id, fb_id, flags, user_data) { ignore user_data }
function drmModePageFlipTarget(fd fd, crtc_id, fb_id, flags, user_data, target_vblank) {
    ignore user_data
}
function drmModeSetPlane(fd fd, plane_id, crtc_id, fb_id, flags, crtc_x, crtc_y, crtc_w, crtc_h,
                         src_x, src_y, src_w, src_h) {
    if fb_id { in crtc_id, crtc_x, crtc_y, crtc_w, crtc_h, src_x, src_y, src_w, src_h }
    ignore flags
}
function drmModeSetCursor(fd fd, crtcId, bo_handle, width, height) {
    if bo_handle { in width, height }
}
function drmModeSetCursor2(fd fd, crtcId, bo_handle, width, height, hot_x, hot_y) {
    if bo_handle { in width, height, hot_x, hot_y }
}
function drmModeMoveCursor(fd fd, crtcId, x, y)

function drmModeGetProperty(fd fd, propertyId)
function drmModeObjectGetProperties(fd fd, object_id, object_type)
function drmModeObjectSetProperty(fd fd, object_id, object_type, property_id, value)
function drmModeConnectorSetProperty(fd fd, connector_id, property_id, value)
function drmModeGetPropertyBlob(fd fd, blob_id)
function drmModeCreatePropertyBlob(fd fd, data -> in byte[size], size, id -> out u32)
function drmModeDestroyPropertyBlob(fd fd, id)
function drmModeFormatModifierBlobIterNext(blob, iter) succeeds ret != 0 {
    blob -> drmModePropertyBlobRes { in data; ignore * }
    if blob { iter -> drmModeFormatModifierIterator { inout fmt_idx, mod_idx; out fmt, mod } }
}

# A request's layout is libdrm's secret, but its first byte shows whether it has been freed.
shape live_request = in byte

function drmModeAtomicAddProperty(req -> live_request, object_id, property_id,
                                  value) feeds drmModeAtomicCommit
function drmModeAtomicCommit(fd fd, req -> live_request, flags, user_data) { ignore user_data }
function drmModeAtomicDuplicate, drmModeAtomicGetCursor(req -> live_request)
function drmModeAtomicSetCursor(req -> live_request, cursor)
function drmModeAtomicMerge(base -> live_request, augment -> live_request)
function drmModeAtomicFree(req)

function drmModeCreateLease(fd fd, objects -> in u32[num_objects], num_objects, flags,
                            lessee_id -> out u32)
function drmModeListLessees, drmModeGetLease(fd fd)
function drmModeRevokeLease(fd fd, lessee_id)
