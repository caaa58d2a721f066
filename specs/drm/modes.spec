# Modesetting: drivers/gpu/drm/drm_mode_config.c, drm_crtc.c, drm_plane.c, drm_connector.c,
# drm_encoder.c, drm_color_mgmt.c, drm_property.c, drm_mode_object.c, drm_atomic_uapi.c and
# drm_lease.c.
include <drm/drm.h>
import "../common/devices.spec"
import "common.spec"

ioctl DRM_IOCTL_MODE_GETRESOURCES on drm -> struct drm_mode_card_res {
    inout count_fbs, count_crtcs, count_connectors, count_encoders
    out min_width, max_width, min_height, max_height
    fb_id_ptr -> out u32[count_fbs] filled count_fbs
    crtc_id_ptr -> out u32[count_crtcs] filled count_crtcs
    connector_id_ptr -> out u32[count_connectors] filled count_connectors
    encoder_id_ptr -> out u32[count_encoders] filled count_encoders
}

ioctl DRM_IOCTL_MODE_GETCRTC on drm -> struct drm_mode_crtc {
    in crtc_id
    out fb_id, x, y, gamma_size, mode_valid
    if mode_valid { out mode }
    ignore set_connectors_ptr, count_connectors
}
ioctl DRM_IOCTL_MODE_SETCRTC on drm -> struct drm_mode_crtc {
    in crtc_id, x, y, mode_valid, count_connectors
    set_connectors_ptr -> in u32[count_connectors]
    if mode_valid {
        in fb_id
        mode { name: in string; in * }
    }
    ignore gamma_size
}
ioctl DRM_IOCTL_MODE_GETGAMMA on drm -> struct drm_mode_crtc_lut {
    in crtc_id, gamma_size
    red -> out u16[gamma_size]
    green -> out u16[gamma_size]
    blue -> out u16[gamma_size]
}
ioctl DRM_IOCTL_MODE_SETGAMMA on drm -> struct drm_mode_crtc_lut {
    in crtc_id, gamma_size
    red -> in u16[gamma_size]
    green -> in u16[gamma_size]
    blue -> in u16[gamma_size]
}

ioctl DRM_IOCTL_MODE_GETENCODER on drm -> struct drm_mode_get_encoder { in encoder_id; out * }
ioctl DRM_IOCTL_MODE_GETCONNECTOR on drm -> struct drm_mode_get_connector {
    in connector_id
    inout count_modes, count_props, count_encoders
    encoders_ptr -> out u32[count_encoders] filled if_it_fits(count_encoders, old count_encoders)
    modes_ptr ->
        out struct drm_mode_modeinfo[count_modes] filled if_it_fits(count_modes, old count_modes)
    props_ptr -> out u32[count_props] filled count_props
    prop_values_ptr -> out u64[count_props] filled count_props
    ignore pad
    out *
}

ioctl DRM_IOCTL_MODE_GETPLANERESOURCES on drm -> struct drm_mode_get_plane_res {
    inout count_planes
    plane_id_ptr -> out u32[count_planes] filled count_planes
}
ioctl DRM_IOCTL_MODE_GETPLANE on drm -> struct drm_mode_get_plane {
    in plane_id
    inout count_format_types
    format_type_ptr ->
        out u32[count_format_types] filled if_it_fits(count_format_types, old count_format_types)
    out *
}
ioctl DRM_IOCTL_MODE_SETPLANE on drm -> struct drm_mode_set_plane {
    in plane_id, fb_id
    if fb_id { in crtc_id, crtc_x, crtc_y, crtc_w, crtc_h, src_x, src_y, src_w, src_h }
    ignore flags
}
ioctl DRM_IOCTL_MODE_CURSOR on drm -> struct drm_mode_cursor {
    in flags, crtc_id
    if flags & DRM_MODE_CURSOR_MOVE { in x, y }
    if flags & DRM_MODE_CURSOR_BO {
        in handle
        if handle { in width, height }
    }
}
ioctl DRM_IOCTL_MODE_CURSOR2 on drm -> struct drm_mode_cursor2 {
    in flags, crtc_id
    if flags & DRM_MODE_CURSOR_MOVE { in x, y }
    if flags & DRM_MODE_CURSOR_BO {
        in handle
        if handle { in width, height, hot_x, hot_y }
    }
}

# `reserved` is the target sequence under DRM_MODE_PAGE_FLIP_TARGET, and otherwise must be zero.
ioctl DRM_IOCTL_MODE_PAGE_FLIP on drm -> in struct drm_mode_crtc_page_flip { ignore user_data }

ioctl DRM_IOCTL_MODE_GETPROPERTY on drm -> struct drm_mode_get_property {
    in prop_id
    out flags, name
    inout count_values, count_enum_blobs
    values_ptr -> out u64[count_values] filled count_values
    let listed = flags & (DRM_MODE_PROP_ENUM | DRM_MODE_PROP_BITMASK) ? new count_enum_blobs : 0
    enum_blob_ptr -> out struct drm_mode_property_enum[count_enum_blobs] filled listed
}
ioctl DRM_IOCTL_MODE_SETPROPERTY on drm -> in struct drm_mode_connector_set_property
ioctl DRM_IOCTL_MODE_OBJ_GETPROPERTIES on drm -> struct drm_mode_obj_get_properties {
    in obj_id, obj_type
    inout count_props
    props_ptr -> out u32[count_props] filled count_props
    prop_values_ptr -> out u64[count_props] filled count_props
}
ioctl DRM_IOCTL_MODE_OBJ_SETPROPERTY on drm -> in struct drm_mode_obj_set_property

# The blob is copied only to a buffer of exactly its length.
ioctl DRM_IOCTL_MODE_GETPROPBLOB on drm -> struct drm_mode_get_blob {
    in blob_id
    inout length
    data -> out byte[length] filled (length == old length ? length : 0)
}

# A blob does not say what it will serve as, so those with bytes that go unread are told by size.
const SMALLEST_COLOUR_TABLE = 256 * sizeof(struct drm_color_lut)
ioctl DRM_IOCTL_MODE_CREATEPROPBLOB on drm -> struct drm_mode_create_blob {
    in length
    if length == sizeof(struct drm_mode_modeinfo) {
        data -> in struct drm_mode_modeinfo { name: in string }
    } else if length == sizeof(struct hdr_output_metadata) {
        data -> in byte[offsetof(struct hdr_output_metadata, hdmi_metadata_type1) +
                        sizeof(struct hdr_metadata_infoframe)]
    } else if length >= SMALLEST_COLOUR_TABLE && length % sizeof(struct drm_color_lut) == 0 {
        data -> in struct drm_color_lut[] within length { ignore reserved }
    } else {
        data -> in byte[length]
    }
    out blob_id
    creates property_blob blob_id size length
}
ioctl DRM_IOCTL_MODE_DESTROYPROPBLOB on drm -> in struct drm_mode_destroy_blob {
    releases property_blob blob_id
}

# Each device numbers its properties its own way, so it is asked about values that may be addresses.
const LOWEST_ADDRESS = 4096
shape out_fences(count, properties) = u64[count] {
    ignore value
    let address = value
    if address >= LOWEST_ADDRESS && is_out_fence(view(u32, properties + index * sizeof(u32))) {
        address -> out s32 named OUT_FENCE_PTR { creates fd value }
    }
}
ioctl DRM_IOCTL_MODE_ATOMIC on drm -> struct drm_mode_atomic {
    in flags, count_objs, reserved
    ignore user_data
    objs_ptr -> in u32[count_objs]
    count_props_ptr -> in u32[count_objs]
    let count_props = sum(u32, count_props_ptr, count_objs)
    props_ptr -> in u32[count_props]
    prop_values_ptr -> in u64[count_props]
    let values = prop_values_ptr
    values -> out_fences(count_props, props_ptr) named prop_values_ptr
}

ioctl DRM_IOCTL_MODE_CREATE_LEASE on drm -> struct drm_mode_create_lease {
    in object_count, flags
    object_ids -> in u32[object_count]
    out lessee_id, fd
    creates fd fd
}
ioctl DRM_IOCTL_MODE_LIST_LESSEES on drm -> struct drm_mode_list_lessees {
    in pad
    inout count_lessees
    lessees_ptr -> out u32[count_lessees] filled count_lessees
}
ioctl DRM_IOCTL_MODE_GET_LEASE on drm -> struct drm_mode_get_lease {
    in pad
    inout count_objects
    objects_ptr -> out u32[count_objects] filled count_objects
}
ioctl DRM_IOCTL_MODE_REVOKE_LEASE on drm -> in struct drm_mode_revoke_lease
