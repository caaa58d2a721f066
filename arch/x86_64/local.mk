if ARCH_X86_64
ARCH_SYSCALL_CODE = arch/x86_64/base/kernel-call.S
planner_so_SOURCES += \
	arch/x86_64/patch/allocas.c \
	arch/x86_64/patch/decoding.c \
	arch/x86_64/patch/decoding.h \
	arch/x86_64/patch/frames.c \
	arch/x86_64/patch/searches.c \
	arch/x86_64/patch/sites.c \
	arch/x86_64/patch/stock-sites.c

# See stack/unwinding.c.
libdefcheck_so_LDFLAGS += -Wl,--wrap=_Unwind_Find_FDE

libdefcheck_so_SOURCES += \
	arch/x86_64/backend/fences.c \
	arch/x86_64/base/arch-assembly.h \
	arch/x86_64/base/arch.h \
	arch/x86_64/base/clone.S \
	arch/x86_64/instrumented/arch.h \
	arch/x86_64/instrumented/thunks.S \
	arch/x86_64/intercept/arch.h \
	arch/x86_64/intercept/hot-calls.c \
	arch/x86_64/intercept/hot-calls.h \
	arch/x86_64/intercept/machine.c \
	arch/x86_64/intercept/performers.c \
	arch/x86_64/intercept/stubs.S \
	arch/x86_64/libraries/arch.h \
	arch/x86_64/libraries/entry.S \
	arch/x86_64/patch/late-sites.c \
	arch/x86_64/patch/late-sites.h \
	arch/x86_64/patch/paint.S \
	arch/x86_64/patch/sizes.h \
	arch/x86_64/patch/stock-trampoline.c \
	arch/x86_64/patch/trampoline.c \
	arch/x86_64/process/arch-registers.h \
	arch/x86_64/process/arch-storage.h \
	arch/x86_64/process/arch.h \
	arch/x86_64/shadow/arch.h \
	arch/x86_64/shadow/fences.c \
	arch/x86_64/shadow/fences.h \
	arch/x86_64/shadow/layout.c \
	arch/x86_64/shadow/trades.c \
	arch/x86_64/shadow/trades.h \
	arch/x86_64/shadow/wide-scan.c \
	arch/x86_64/stack/arch.h \
	arch/x86_64/stack/backtrace-from.S \
	arch/x86_64/stack/switch.S \
	arch/x86_64/stack/unwinding.c
endif
