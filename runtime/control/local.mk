libdefcheck_so_SOURCES += \
	runtime/control/control.c \
	runtime/control/control.h \
	runtime/control/protocol.h

# How defcheck-ctl finds the block.
libdefcheck_so_LDFLAGS += -Wl,--entry=dc_control
