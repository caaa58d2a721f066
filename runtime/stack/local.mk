libdefcheck_so_SOURCES += \
	runtime/stack/allocation.c \
	runtime/stack/allocation.h \
	runtime/stack/depot.c \
	runtime/stack/depot.h \
	runtime/stack/footprint.h \
	runtime/stack/own-stacks.c \
	runtime/stack/own-stacks.h \
	runtime/stack/stack.h \
	runtime/stack/unwind.c \
	runtime/stack/unwind.h
