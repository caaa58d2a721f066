# Classes of descriptor that several specs use. The second test of a device serves where sysfs is
# not mounted.

# DRM finds a request by its number alone, and copies as many bytes as the caller says. Compute
# accelerators are DRM devices with nodes of their own.
fd drm any_size = class("drm", "accel") || major == 226 || major == 261
fd uverbs = class("infiniband_verbs") || (major >= 0 && path("/dev/infiniband/uverbs*"))
fd umad = major >= 0 && path("/dev/infiniband/umad*")
fd rdma_cm = major == 10 && path("*/rdma_cm")
fd evdev = major == 13 && minor >= 64
fd uinput = major == 10 && minor == 223
fd block = class("block")

# Pseudo-terminal slaves are not in sysfs.
fd tty = class("tty") || major == 4 || major == 5 || (major >= 136 && major <= 143)

# What a file system answers for: neither a device nor a socket.
fd stored_file = major < 0 && !block && domain < 0
