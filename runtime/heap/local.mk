libdefcheck_so_SOURCES += \
	runtime/heap/arenas.c \
	runtime/heap/arenas.h \
	runtime/heap/block.c \
	runtime/heap/block.h \
	runtime/heap/family.c \
	runtime/heap/family.h \
	runtime/heap/fork.c \
	runtime/heap/large-slots.c \
	runtime/heap/malloc.c \
	runtime/heap/size-classes.h \
	runtime/heap/slots.c \
	runtime/heap/slots.h \
	runtime/heap/start.c
