libdefcheck_so_SOURCES += \
	wrappers/libc/dlclose.c \
	wrappers/libc/exec-functions.c \
	wrappers/libc/fwrite.c \
	wrappers/libc/signal-functions.c \
	wrappers/libc/syscall-function.c \
	wrappers/libc/thread-functions.c

# The stand-ins define functions, such as _exit, that the compiler thinks it knows.
wrappers/generated/libc/%.o: IN_PROCESS_CFLAGS += -fno-builtin

libdefcheck_so_LDFLAGS += -Wl,--version-script=$(srcdir)/wrappers/libc/versions.map
EXTRA_DIST += wrappers/libc/versions.map
