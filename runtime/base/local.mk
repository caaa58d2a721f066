# What the commands, the unit tests and the library for Valgrind share with the runtime.
SYSCALL_CODE = $(ARCH_SYSCALL_CODE) runtime/base/refused-calls.c
BASE_CODE = $(SYSCALL_CODE) runtime/base/lock.c runtime/base/pages.c

libdefcheck_so_SOURCES += \
	$(BASE_CODE) \
	runtime/base/assembly.h \
	runtime/base/base.h \
	runtime/base/fatal.c \
	runtime/base/fatal.h \
	runtime/base/gnu-hash.h \
	runtime/base/hash.h \
	runtime/base/initial-stack.c \
	runtime/base/initial-stack.h \
	runtime/base/private-fd.c \
	runtime/base/private-fd.h \
	runtime/base/probe.h \
	runtime/base/refused-calls.h \
	runtime/base/signal-mask.h \
	runtime/base/sparse.c \
	runtime/base/sparse.h \
	runtime/base/text.c \
	runtime/base/text.h \
	runtime/base/vector.c \
	runtime/base/vector.h
