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

libdefcheck_so_SOURCES += \
	wrappers/libraries/verbs/completions.c \
	wrappers/libraries/verbs/loans.c \
	wrappers/libraries/verbs/object-hooks.c \
	wrappers/libraries/verbs/parameters.h \
	wrappers/libraries/verbs/poll-hooks.c \
	wrappers/libraries/verbs/post-hooks.c \
	wrappers/libraries/verbs/records.c \
	wrappers/libraries/verbs/records.h \
	wrappers/libraries/verbs/region-hooks.c \
	wrappers/libraries/verbs/requests.c \
	wrappers/libraries/verbs/slots.c \
	wrappers/libraries/verbs/slots.h \
	wrappers/libraries/verbs/state.c \
	wrappers/libraries/verbs/state.h \
	wrappers/libraries/verbs/verbs.h
