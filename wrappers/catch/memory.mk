libdefcheck_so_SOURCES += \
	wrappers/catch/mappings.c
