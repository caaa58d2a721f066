WRAPPER_INTERFACE = include/defcheck/wrapper.h include/defcheck/wrapper-inline.h
wrapperincludedir = $(includedir)/defcheck
wrapperinclude_HEADERS = $(WRAPPER_INTERFACE)

# The half of the wrappers' host that any tool can use, given its own host/backend.h.
WRAPPER_HOST = \
	wrappers/host/backend.h \
	wrappers/host/blame.c \
	wrappers/host/drm.c \
	wrappers/host/drm.h \
	wrappers/host/facts.c \
	wrappers/host/fd-cache.c \
	wrappers/host/fd-driver.c \
	wrappers/host/fd-identity.c \
	wrappers/host/fd-identity.h \
	wrappers/host/host.c \
	wrappers/host/host.h \
	wrappers/host/load.c \
	wrappers/host/ring-queues.c \
	wrappers/host/rings.c \
	wrappers/host/rings.h \
	wrappers/host/routes.c \
	wrappers/host/routes.h \
	wrappers/host/transfers.c \
	wrappers/host/unhandled.c \
	wrappers/host/values.c \
	wrappers/host/walks.c \
	wrappers/host/wrap.c

libdefcheck_so_SOURCES += $(WRAPPER_HOST) wrappers/shadow-backend.c \
	wrappers/probes.c wrappers/reach.c \
	wrappers/quick/call.h wrappers/quick/host.h
