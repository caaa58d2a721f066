libdefcheck_so_SOURCES += \
	runtime/profile/call-profile.c \
	runtime/profile/makers.c \
	runtime/profile/mapping-makers.c \
	runtime/profile/memory-profile.c \
	runtime/profile/profile.c \
	runtime/profile/profile.h \
	runtime/profile/resources.c \
	runtime/profile/shares.c \
	runtime/profile/still-open.c
