if ARCH_ARM
ARCH_SYSCALL_CODE = arch/arm/base/kernel-call.S
planner_so_SOURCES += \
	arch/arm/patch/entries.c \
	arch/arm/patch/frames.c \
	arch/arm/patch/sites.c \
	arch/arm/patch/stock-code.h \
	arch/arm/patch/stock-sites.c

# See stack/unwinding.c.
libdefcheck_so_LDFLAGS += -Wl,--wrap=__gnu_Unwind_Find_exidx

# Unwinding decodes instructions inside malloc, so it needs a Capstone that the program cannot see.
libdefcheck_so_LDADD += -l:libcapstone.a
libdefcheck_so_LDFLAGS += -Wl,--exclude-libs=libcapstone.a

libdefcheck_so_SOURCES += \
	arch/arm/base/arch-assembly.h \
	arch/arm/base/arch.h \
	arch/arm/base/clone.S \
	arch/arm/instrumented/arch.h \
	arch/arm/instrumented/follow.c \
	arch/arm/intercept/arch.h \
	arch/arm/intercept/machine.c \
	arch/arm/intercept/performers.c \
	arch/arm/intercept/stubs.S \
	arch/arm/patch/encodings.h \
	arch/arm/libraries/arch.h \
	arch/arm/libraries/entry.S \
	arch/arm/patch/paint.S \
	arch/arm/patch/stock-trampoline.c \
	arch/arm/patch/trampoline.c \
	arch/arm/process/arch-registers.h \
	arch/arm/process/arch-storage.h \
	arch/arm/process/arch.h \
	arch/arm/shadow/arch.h \
	arch/arm/shadow/layout.c \
	arch/arm/stack/arch.h \
	arch/arm/stack/backtrace-from.S \
	arch/arm/stack/instruction.c \
	arch/arm/stack/instruction.h \
	arch/arm/stack/known-code.c \
	arch/arm/stack/known-code.h \
	arch/arm/stack/layout.c \
	arch/arm/stack/layout.h \
	arch/arm/stack/paths.c \
	arch/arm/stack/paths.h \
	arch/arm/stack/switch.S \
	arch/arm/stack/unwinding.c
endif
