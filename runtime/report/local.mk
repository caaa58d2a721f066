# Also compiled into the launcher and the reporter.
OPTIONS_CODE = \
	runtime/base/text.c \
	runtime/options/parse.c \
	runtime/options/paths.c \
	runtime/options/table.c

libdefcheck_so_SOURCES += $(OPTIONS_CODE) \
	runtime/base/program-elf.c \
	runtime/base/program-file.c \
	runtime/options/handover.c \
	runtime/report/clone.S \
	runtime/report/contexts.c \
	runtime/report/contexts.h \
	runtime/report/fatal-signal.c \
	runtime/report/finish.c \
	runtime/report/log.c \
	runtime/report/log.h \
	runtime/report/message.c \
	runtime/report/message.h \
	runtime/report/modules.c \
	runtime/report/modules.h \
	runtime/report/output.c \
	runtime/report/own-signals.h \
	runtime/report/protocol.h \
	runtime/report/report.c \
	runtime/report/reporter-link.c \
	runtime/report/reporter-link.h \
	runtime/report/reporter-rights.c \
	runtime/report/reporter-rights.h \
	runtime/report/session.c \
	runtime/report/session.h \
	runtime/report/spawn.c \
	runtime/report/spawn.h \
	runtime/report/summary.c \
	runtime/report/summary.h \
	runtime/report/unchecked-children.c \
	runtime/report/unchecked-children.h \
	runtime/report/wording.c \
	runtime/report/wording.h

if ARMHF
libdefcheck_so_SOURCES += runtime/report/outer-frames-arm.c
endif

include runtime/reporter/local.mk
