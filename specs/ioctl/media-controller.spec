# The graph behind V4L2 devices: drivers/media/mc/mc-device.c and mc-request.c.
include <linux/media.h>

fd media_controller = class("media") || (major >= 0 && path("/dev/media*"))
fd media_request = anon("request")

ioctl MEDIA_IOC_DEVICE_INFO on media_controller -> out struct media_device_info
ioctl MEDIA_IOC_ENUM_ENTITIES on media_controller -> out struct media_entity_desc { in id }

# The arrays' lengths come from an earlier request, so their contents are known only by changing.
ioctl MEDIA_IOC_ENUM_LINKS on media_controller -> in struct media_links_enum {
    in pads, links
    out reserved
}

shape link_end = struct media_pad_desc { in entity, .index; ignore * }
ioctl MEDIA_IOC_SETUP_LINK on media_controller -> struct media_link_desc {
    source: link_end
    sink: link_end
    in flags
    out reserved
}

ioctl MEDIA_IOC_G_TOPOLOGY on media_controller -> out struct media_v2_topology {
    in ptr_entities, ptr_interfaces, ptr_pads, ptr_links
    if ptr_entities {
        inout num_entities
        ptr_entities -> out struct media_v2_entity[num_entities] filled num_entities
    }
    if ptr_interfaces {
        inout num_interfaces
        ptr_interfaces -> out struct media_v2_interface[num_interfaces] filled num_interfaces
    }
    if ptr_pads {
        inout num_pads
        ptr_pads -> out struct media_v2_pad[num_pads] filled num_pads
    }
    if ptr_links {
        inout num_links
        ptr_links -> out struct media_v2_link[num_links] filled num_links
    }
}

ioctl MEDIA_IOC_REQUEST_ALLOC on media_controller -> out int { creates fd value }
ioctl MEDIA_REQUEST_IOC_QUEUE, MEDIA_REQUEST_IOC_REINIT on media_request
