libdefcheck_so_SOURCES += \
	runtime/shadow/address-space.c \
	runtime/shadow/address-space.h \
	runtime/shadow/copy.c \
	runtime/shadow/layout.h \
	runtime/shadow/lazy-fill.c \
	runtime/shadow/lazy-fill.h \
	runtime/shadow/locked-pages.c \
	runtime/shadow/locked-pages.h \
	runtime/shadow/mappings.c \
	runtime/shadow/mappings.h \
	runtime/shadow/origin.c \
	runtime/shadow/origin.h \
	runtime/shadow/pattern.c \
	runtime/shadow/pattern.h \
	runtime/shadow/records.c \
	runtime/shadow/records.h \
	runtime/shadow/seed-option.c \
	runtime/shadow/state.c \
	runtime/shadow/state.h \
	runtime/shadow/touched-pages.c \
	runtime/shadow/touched-pages.h \
	runtime/shadow/verdicts.c \
	runtime/shadow/witness.c \
	runtime/shadow/witness.h

if ARMHF
libdefcheck_so_SOURCES += runtime/shadow/layout-arm.c
else
libdefcheck_so_SOURCES += runtime/shadow/fences-x86_64.c runtime/shadow/layout-x86_64.c
libdefcheck_so_SOURCES += runtime/shadow/trades-x86_64.c runtime/shadow/trades.h
endif
