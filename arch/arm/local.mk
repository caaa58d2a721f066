if ARCH_ARM
ARCH_SYSCALL_CODE = arch/arm/base/kernel-call.S
planner_so_SOURCES += arch/arm/patch/sites.c

# See stack/unwinding.c.
libdefcheck_so_LDFLAGS += -Wl,--wrap=__gnu_Unwind_Find_exidx

libdefcheck_so_SOURCES += \
	arch/arm/base/arch-assembly.h \
	arch/arm/base/arch.h \
	arch/arm/base/clone.S \
	arch/arm/errors/outer-frames.c \
	arch/arm/instrumented/arch.h \
	arch/arm/intercept/arch.h \
	arch/arm/intercept/machine.c \
	arch/arm/intercept/performers.c \
	arch/arm/intercept/stubs.S \
	arch/arm/patch/trampoline.c \
	arch/arm/process/arch-registers.h \
	arch/arm/process/arch.h \
	arch/arm/shadow/arch.h \
	arch/arm/shadow/layout.c \
	arch/arm/stack/arch.h \
	arch/arm/stack/switch.S \
	arch/arm/stack/unwinding.c
endif
