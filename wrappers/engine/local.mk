WRAPPER_INTERFACE = include/defcheck/wrapper.h include/defcheck/wrapper-inline.h
wrapperincludedir = $(includedir)/defcheck
wrapperinclude_HEADERS = $(WRAPPER_INTERFACE)

# Any tool can use the engine, given its own implementation of wrappers/backend/backend.h.
ENGINE_CODE = \
	wrappers/engine/blame.c \
	wrappers/engine/built-in.h \
	wrappers/engine/drm.c \
	wrappers/engine/drm.h \
	wrappers/engine/facts.c \
	wrappers/engine/fd-cache.c \
	wrappers/engine/fd-driver.c \
	wrappers/engine/fd-identity.c \
	wrappers/engine/fd-identity.h \
	wrappers/engine/host.c \
	wrappers/engine/host.h \
	wrappers/engine/load.c \
	wrappers/engine/quick-call.h \
	wrappers/engine/quick-host.h \
	wrappers/engine/ring-queues.c \
	wrappers/engine/rings.c \
	wrappers/engine/rings.h \
	wrappers/engine/routes.c \
	wrappers/engine/routes.h \
	wrappers/engine/transfers.c \
	wrappers/engine/unhandled.c \
	wrappers/engine/values.c \
	wrappers/engine/walks.c \
	wrappers/engine/wrap.c \
	wrappers/engine/wrap.h

libdefcheck_so_SOURCES += $(ENGINE_CODE)
