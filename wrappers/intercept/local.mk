libdefcheck_so_SOURCES += \
	wrappers/intercept/children.c \
	wrappers/intercept/children.h \
	wrappers/intercept/clone.c \
	wrappers/intercept/descriptors/closing.c \
	wrappers/intercept/descriptors/descriptors.h \
	wrappers/intercept/descriptors/hiding.c \
	wrappers/intercept/descriptors/listings.c \
	wrappers/intercept/descriptors/uses.c \
	wrappers/intercept/exec/child-environment.c \
	wrappers/intercept/exec/environment.c \
	wrappers/intercept/exec/environment.h \
	wrappers/intercept/exec/exec.c \
	wrappers/intercept/exec/exec.h \
	wrappers/intercept/exec/kept-verdict.c \
	wrappers/intercept/exit.c \
	wrappers/intercept/instructions/bpf.c \
	wrappers/intercept/instructions/dispatch.c \
	wrappers/intercept/instructions/diversion.c \
	wrappers/intercept/instructions/filter.c \
	wrappers/intercept/instructions/filter.h \
	wrappers/intercept/instructions/libc-arguments.c \
	wrappers/intercept/instructions/libc-arguments.h \
	wrappers/intercept/instructions/stock-modules.c \
	wrappers/intercept/instructions/stock-modules.h \
	wrappers/intercept/instructions/trap.c \
	wrappers/intercept/intercept.h \
	wrappers/intercept/machine.h \
	wrappers/intercept/memory/limits.c \
	wrappers/intercept/memory/madvise.c \
	wrappers/intercept/memory/map-calls.c \
	wrappers/intercept/memory/map-calls.h \
	wrappers/intercept/memory/mlock.c \
	wrappers/intercept/memory/own-maps.c \
	wrappers/intercept/memory/own-maps.h \
	wrappers/intercept/memory/stack-room.c \
	wrappers/intercept/memory/stack-room.h \
	wrappers/intercept/perform.c \
	wrappers/intercept/sandbox/confinement.c \
	wrappers/intercept/sandbox/filter-outcomes.c \
	wrappers/intercept/sandbox/rights-calls.c \
	wrappers/intercept/sandbox/rights-calls.h \
	wrappers/intercept/sandbox/sandbox.c \
	wrappers/intercept/signals/actions.c \
	wrappers/intercept/signals/alternate-stack.c \
	wrappers/intercept/signals/call-masks.c \
	wrappers/intercept/signals/cancellation.c \
	wrappers/intercept/signals/delivery.c \
	wrappers/intercept/signals/fatal.c \
	wrappers/intercept/signals/signals.h \
	wrappers/intercept/signals/sigsys.c \
	wrappers/intercept/stand-in.c \
	wrappers/intercept/stand-in.h \
	wrappers/intercept/start.c \
	wrappers/intercept/start.h

FILTER_FOLDER = wrappers/intercept/instructions
$(FILTER_FOLDER)/filter-rules.h: $(FILTER_FOLDER)/export-rules.c $(FILTER_FOLDER)/filter.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(CC_FOR_BUILD) -o $(@D)/export-rules $< -lseccomp && \
	$(@D)/export-rules $(DEFCHECK_ARCH) >$@.new && mv $@.new $@

BUILT_SOURCES += $(FILTER_FOLDER)/filter-rules.h
CLEANFILES += $(FILTER_FOLDER)/filter-rules.h $(FILTER_FOLDER)/export-rules
EXTRA_DIST += $(FILTER_FOLDER)/export-rules.c
