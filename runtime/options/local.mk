# Also compiled into the launcher and the reporter.
OPTIONS_CODE = \
	runtime/options/options.h \
	runtime/options/parse.c \
	runtime/options/paths.c \
	runtime/options/table.c \
	runtime/options/valgrind-table.c

libdefcheck_so_SOURCES += $(OPTIONS_CODE)
