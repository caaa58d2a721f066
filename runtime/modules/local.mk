libdefcheck_so_SOURCES += \
	runtime/modules/code-kinds.c \
	runtime/modules/code-kinds.h \
	runtime/modules/definitions.c \
	runtime/modules/definitions.h \
	runtime/modules/libc.c \
	runtime/modules/libc.h \
	runtime/modules/modules.c \
	runtime/modules/modules.h \
	runtime/modules/rebinding.c \
	runtime/modules/rebinding.h
