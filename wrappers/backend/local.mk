libdefcheck_so_SOURCES += \
	wrappers/backend/backend.h \
	wrappers/backend/call.h \
	wrappers/backend/probes.c \
	wrappers/backend/reach.c \
	wrappers/backend/shadow-backend.c \
	wrappers/backend/shadow-backend.h
