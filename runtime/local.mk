libdefcheck_so_SOURCES += \
	runtime/base/initial-stack.c \
	runtime/base/kernel-call.S \
	runtime/base/libc.c \
	runtime/base/lock.c \
	runtime/base/pages.c \
	runtime/base/private-fd.c \
	runtime/base/sparse.c \
	runtime/checked/accesses.c \
	runtime/checked/calls.c \
	runtime/checked/hooks.h \
	runtime/checked/libc-calls.c \
	runtime/checked/modules.c \
	runtime/checked/modules.h \
	runtime/checked/thread.h \
	runtime/lifecycle.c \
	runtime/stack/allocation.c \
	runtime/stack/allocation.h \
	runtime/stack/depot.c \
	runtime/stack/depot.h \
	runtime/stack/own-stacks.c \
	runtime/stack/unwind.c \
	runtime/stack/unwind.h \
	runtime/stdio.c

if ARMHF
libdefcheck_so_SOURCES += runtime/stack/switch-arm.S runtime/stack/unwind-arm.c
libdefcheck_so_LDFLAGS += -Wl,--wrap=__gnu_Unwind_Find_exidx
else
libdefcheck_so_SOURCES += runtime/checked/thunks-x86_64.S runtime/stack/switch-x86_64.S
libdefcheck_so_SOURCES += runtime/stack/unwind-x86_64.c
libdefcheck_so_LDFLAGS += -Wl,--wrap=_Unwind_Find_FDE
endif
include runtime/heap/local.mk
include runtime/requests/local.mk
include runtime/shadow/local.mk
include runtime/usage/local.mk
