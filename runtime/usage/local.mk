# Also compiled into defcheck-ctl.
THREAD_CONTROL_CODE = \
	runtime/control/threads-arm.h \
	runtime/control/threads-x86_64.h \
	runtime/control/threads.c

libdefcheck_so_SOURCES += $(THREAD_CONTROL_CODE) \
	runtime/base/vector.c \
	runtime/control/control.c \
	runtime/leaks/leaks.h \
	runtime/leaks/loss-records.c \
	runtime/leaks/pause.c \
	runtime/leaks/roots.c \
	runtime/leaks/search.c \
	runtime/usage/call-profile.c \
	runtime/usage/mappings.c \
	runtime/usage/memory-profile.c \
	runtime/usage/resources.c \
	runtime/usage/sites.c \
	runtime/usage/still-open.c \
	runtime/usage/usage.c \
	runtime/usage/usage.h

# How defcheck-ctl finds the block.
libdefcheck_so_LDFLAGS += -Wl,--entry=dc_control
