bin_PROGRAMS += defcheck
defcheck_SOURCES = $(OPTIONS_CODE) \
	runtime/base/kernel-call.S \
	tools/defcheck.c \
	tools/launcher-files.c \
	tools/launcher-program.c \
	tools/launcher.h
defcheck_CPPFLAGS = $(AM_CPPFLAGS) -D_FILE_OFFSET_BITS=64
