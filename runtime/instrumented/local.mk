libdefcheck_so_SOURCES += \
	runtime/instrumented/accesses.c \
	runtime/instrumented/arguments.h \
	runtime/instrumented/bounds.c \
	runtime/instrumented/bounds.h \
	runtime/instrumented/calls.c \
	runtime/instrumented/formats.c \
	runtime/instrumented/hooks.h \
	runtime/instrumented/libc-calls.c \
	runtime/instrumented/libc-calls.h \
	runtime/instrumented/numerals.c \
	runtime/instrumented/scripts.c \
	runtime/instrumented/registration.c \
	runtime/instrumented/registration.h \
	runtime/instrumented/strings.c \
	runtime/instrumented/thread.h
