libdefcheck_so_SOURCES += \
	runtime/base/kernel-call.S \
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
	runtime/heap/arenas.c \
	runtime/heap/arenas.h \
	runtime/heap/block.c \
	runtime/heap/block.h \
	runtime/heap/fork.c \
	runtime/heap/large-slots.c \
	runtime/heap/malloc.c \
	runtime/heap/size-classes.h \
	runtime/heap/slots.c \
	runtime/heap/slots.h \
	runtime/lifecycle.c \
	runtime/shadow/copy.c \
	runtime/shadow/layout.h \
	runtime/shadow/lazy-fill.c \
	runtime/shadow/mappings.c \
	runtime/shadow/mappings.h \
	runtime/shadow/origin.c \
	runtime/shadow/origin.h \
	runtime/shadow/records.c \
	runtime/shadow/records.h \
	runtime/shadow/state.c \
	runtime/shadow/state.h \
	runtime/shadow/verdicts.c \
	runtime/shadow/witness.c \
	runtime/shadow/witness.h \
	runtime/stack/allocation.c \
	runtime/stack/allocation.h \
	runtime/stack/depot.c \
	runtime/stack/depot.h \
	runtime/stack/unwind.c \
	runtime/stack/unwind.h \
	runtime/stdio.c

if ARMHF
libdefcheck_so_SOURCES += runtime/shadow/layout-arm.c runtime/stack/unwind-arm.c
libdefcheck_so_LDFLAGS += -Wl,--wrap=__gnu_Unwind_Find_exidx
else
libdefcheck_so_SOURCES += runtime/shadow/layout-x86_64.c runtime/checked/thunks-x86_64.S
libdefcheck_so_SOURCES += runtime/shadow/fences-x86_64.c
endif
include runtime/requests/local.mk
include runtime/usage/local.mk
