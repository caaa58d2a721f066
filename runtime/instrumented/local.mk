libdefcheck_so_SOURCES += \
	runtime/instrumented/accesses.c \
	runtime/instrumented/arguments.h \
	runtime/instrumented/calls.c \
	runtime/instrumented/hooks.h \
	runtime/instrumented/libc-calls.c \
	runtime/instrumented/numerals.c \
	runtime/instrumented/registration.c \
	runtime/instrumented/thread.h
