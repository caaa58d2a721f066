libdefcheck_so_SOURCES += \
	wrappers/libraries/bindings.c \
	wrappers/libraries/bindings.h \
	wrappers/libraries/calls.c \
	wrappers/libraries/dladdr.c \
	wrappers/libraries/drm-events.c \
	wrappers/libraries/frame.h \
	wrappers/libraries/hooks.h \
	wrappers/libraries/image.c \
	wrappers/libraries/image.h \
	wrappers/libraries/libc-bits.c \
	wrappers/libraries/libraries.c \
	wrappers/libraries/libraries.h \
	wrappers/libraries/references.c \
	wrappers/libraries/references.h
