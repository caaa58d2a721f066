# One line for each spec, in alphabetical order. Files that are only imported belong here too.
SPECS =
SPECS += specs/devices.spec
SPECS += specs/io.spec
SPECS += specs/iovec.spec

include specs/rules.mk
