# One line for each spec, in alphabetical order. Files that are only imported belong here too.
SPECS =
SPECS += specs/devices.spec
SPECS += specs/drm/common.spec
SPECS += specs/drm/core.spec
SPECS += specs/drm/dma-buf.spec
SPECS += specs/drm/framebuffers.spec
SPECS += specs/drm/legacy.spec
SPECS += specs/drm/modes.spec
SPECS += specs/drm/syncobj.spec
SPECS += specs/io.spec
SPECS += specs/iovec.spec
SPECS += specs/mmap.spec
SPECS += specs/net/addresses.spec
SPECS += specs/net/control.spec
SPECS += specs/net/ip-options.spec
SPECS += specs/net/options.spec
SPECS += specs/net/sockets.spec
SPECS += specs/open.spec
SPECS += specs/poll.spec
SPECS += specs/stat.spec
SPECS += specs/time-types.spec
SPECS += specs/timers.spec
SPECS += specs/libc/common.spec
SPECS += specs/libc/files.spec
SPECS += specs/libc/fortified.spec
SPECS += specs/libc/io.spec
SPECS += specs/libc/process.spec
SPECS += specs/libc/sockets.spec
SPECS += specs/libc/terminals.spec
SPECS += specs/libc/time64.spec
SPECS += specs/libc/waiting.spec

include specs/rules.mk
