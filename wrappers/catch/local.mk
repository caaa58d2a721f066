libdefcheck_so_SOURCES += \
	wrappers/catch/bpf.c \
	wrappers/catch/catch.h \
	wrappers/catch/clone.c \
	wrappers/catch/dispatch.c \
	wrappers/catch/diversion.c \
	wrappers/catch/filter.c \
	wrappers/catch/filter.h \
	wrappers/catch/machine.h \
	wrappers/catch/own-maps.c \
	wrappers/catch/own-maps.h \
	wrappers/catch/perform.c \
	wrappers/catch/process.c \
	wrappers/catch/signals/actions.c \
	wrappers/catch/signals/alternate-stack.c \
	wrappers/catch/signals/call-masks.c \
	wrappers/catch/signals/cancellation.c \
	wrappers/catch/signals/delivery.c \
	wrappers/catch/signals/fatal.c \
	wrappers/catch/signals/signal-functions.c \
	wrappers/catch/signals/signals.h \
	wrappers/catch/signals/sigsys.c \
	wrappers/catch/stand-in.c \
	wrappers/catch/syscall-function.c \
	wrappers/catch/trap.c

include wrappers/catch/memory.mk
include wrappers/catch/run.mk

if ARMHF
libdefcheck_so_SOURCES += wrappers/catch/arm/machine.c wrappers/catch/arm/stubs.S
SECCOMP_ARCHITECTURE = arm
else
libdefcheck_so_SOURCES += wrappers/catch/x86_64/machine.c wrappers/catch/x86_64/stubs.S
SECCOMP_ARCHITECTURE = x86_64
endif

wrappers/catch/filter-rules.h: wrappers/catch/export-rules.c wrappers/catch/filter.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(CC_FOR_BUILD) -o $(@D)/export-rules $(srcdir)/wrappers/catch/export-rules.c -lseccomp && \
	$(@D)/export-rules $(SECCOMP_ARCHITECTURE) >$@.new && mv $@.new $@

BUILT_SOURCES += wrappers/catch/filter-rules.h
CLEANFILES += wrappers/catch/filter-rules.h wrappers/catch/export-rules
EXTRA_DIST += wrappers/catch/export-rules.c

# The stand-ins define functions, such as _exit, that the compiler thinks it knows.
wrappers/generated/libc/%.o: IN_PROCESS_CFLAGS += -fno-builtin

libdefcheck_so_LDFLAGS += -Wl,--version-script=$(srcdir)/wrappers/catch/versions.map
EXTRA_DIST += wrappers/catch/versions.map
