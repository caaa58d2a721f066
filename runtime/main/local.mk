libdefcheck_so_SOURCES += \
	runtime/main/main.c
