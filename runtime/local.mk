libdefcheck_so_SOURCES += \
	runtime/base/kernel-call.S \
	runtime/base/lock.c \
	runtime/base/pages.c \
	runtime/base/private-fd.c
