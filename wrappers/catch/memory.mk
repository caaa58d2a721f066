libdefcheck_so_SOURCES += \
	wrappers/catch/advice.c \
	wrappers/catch/mappings.c \
	wrappers/catch/mappings.h \
	wrappers/catch/memory-locks.c
