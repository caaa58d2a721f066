# What the DRM specs share.
#
# drm_ioctl() finds a request by its number alone. It copies in as many bytes as the caller's number
# says, reads the fields beyond them as zero, and copies as many back. So a field is `out` only
# where the handler sets it: the others return as they went in.

resource gem_buffer "GEM buffer"
resource framebuffer "DRM framebuffer"
resource property_blob "DRM property blob"
resource syncobj "DRM sync object"
resource gpu_context "GPU context"
resource gpu_address_space "GPU address space"
resource buffer_list "GPU buffer list"
resource perfmon "GPU performance monitor"
resource submit_queue "GPU submit queue"

# Many lists are copied whole or not at all.
const if_it_fits(needed, room) = needed <= room ? needed : 0

# Memory that becomes a buffer. The program may fill it later, so it need not be defined yet.
shape user_pages(size, gpu_writes) = byte {
    when ret == 0 && gpu_writes { self: shared byte[size] }
}
