libdefcheck_so_SOURCES += \
	runtime/leaks/leaks.h \
	runtime/leaks/loss-records.c \
	runtime/leaks/pause.c \
	runtime/leaks/roots.c \
	runtime/leaks/search.c
