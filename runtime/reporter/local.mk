abi_PROGRAMS += defcheck-reporter
defcheck_reporter_SOURCES = $(OPTIONS_CODE) \
	runtime/base/kernel-call.S \
	runtime/report/message.c \
	runtime/reporter/baseline.c \
	runtime/reporter/baseline.h \
	runtime/reporter/callgrind-output.c \
	runtime/reporter/finding.c \
	runtime/reporter/finding.h \
	runtime/reporter/held-files.c \
	runtime/reporter/held-files.h \
	runtime/reporter/line-reader.c \
	runtime/reporter/line-reader.h \
	runtime/reporter/main.c \
	runtime/reporter/massif-output.c \
	runtime/reporter/param-lines.c \
	runtime/reporter/profile.c \
	runtime/reporter/profile.h \
	runtime/reporter/rights.c \
	runtime/reporter/rights.h \
	runtime/reporter/shared-file.c \
	runtime/reporter/shared-file.h \
	runtime/reporter/source-lines.c \
	runtime/reporter/source-lines.h \
	runtime/reporter/support.c \
	runtime/reporter/support.h \
	runtime/reporter/suppression-file.c \
	runtime/reporter/suppression-match.c \
	runtime/reporter/suppressions.h \
	runtime/reporter/symbols.c \
	runtime/reporter/symbols.h \
	runtime/reporter/text-output.c \
	runtime/reporter/text-output.h \
	runtime/reporter/triage.c \
	runtime/reporter/triage.h \
	runtime/reporter/unwinding.c \
	runtime/reporter/unwinding.h \
	runtime/reporter/xml-output.c \
	runtime/reporter/xml-output.h
defcheck_reporter_CPPFLAGS = $(AM_CPPFLAGS) -D_FILE_OFFSET_BITS=64 $(REPORTER_CFLAGS)
defcheck_reporter_LDADD = $(REPORTER_LIBS)
LINT_CFLAGS += $(REPORTER_CFLAGS)
