libdefcheck_so_SOURCES += \
	runtime/shadow/copy.c \
	runtime/shadow/layout.h \
	runtime/shadow/lazy-fill.c \
	runtime/shadow/mappings.c \
	runtime/shadow/mappings.h \
	runtime/shadow/origin.c \
	runtime/shadow/origin.h \
	runtime/shadow/pattern.c \
	runtime/shadow/pattern.h \
	runtime/shadow/records.c \
	runtime/shadow/records.h \
	runtime/shadow/state.c \
	runtime/shadow/state.h \
	runtime/shadow/verdicts.c \
	runtime/shadow/witness.c \
	runtime/shadow/witness.h

if ARMHF
libdefcheck_so_SOURCES += runtime/shadow/layout-arm.c
else
libdefcheck_so_SOURCES += runtime/shadow/fences-x86_64.c runtime/shadow/layout-x86_64.c
endif
