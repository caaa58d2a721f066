# One line for each spec, in alphabetical order. Files that are only imported belong here too.
SPECS =
SPECS += specs/devices.spec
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

include specs/rules.mk
