abi_PROGRAMS += defcheck-reporter
defcheck_reporter_SOURCES = \
	$(OPTIONS_CODE) \
	$(SYSCALL_CODE) \
	runtime/base/text.c \
	runtime/errors/message.c \
	tools/reporter/baseline.c \
	tools/reporter/baseline.h \
	tools/reporter/callgrind-output.c \
	tools/reporter/finding.c \
	tools/reporter/finding.h \
	tools/reporter/frame-values.c \
	tools/reporter/frame-values.h \
	tools/reporter/held-files.c \
	tools/reporter/held-files.h \
	tools/reporter/line-reader.c \
	tools/reporter/line-reader.h \
	tools/reporter/main.c \
	tools/reporter/massif-output.c \
	tools/reporter/members.c \
	tools/reporter/members.h \
	tools/reporter/param-lines.c \
	tools/reporter/profile.c \
	tools/reporter/profile.h \
	tools/reporter/rights.c \
	tools/reporter/rights.h \
	tools/reporter/shared-file.c \
	tools/reporter/shared-file.h \
	tools/reporter/source-lines.c \
	tools/reporter/source-lines.h \
	tools/reporter/struct-map.c \
	tools/reporter/struct-map.h \
	tools/reporter/support.c \
	tools/reporter/support.h \
	tools/reporter/suppression-file.c \
	tools/reporter/suppression-match.c \
	tools/reporter/suppressions.h \
	tools/reporter/symbols.c \
	tools/reporter/symbols.h \
	tools/reporter/text-output.c \
	tools/reporter/text-output.h \
	tools/reporter/triage.c \
	tools/reporter/triage.h \
	tools/reporter/variables.c \
	tools/reporter/variables.h \
	tools/reporter/xml-output.c \
	tools/reporter/xml-output.h \
	tools/reporter/xml-text.c \
	tools/reporter/xml-text.h
defcheck_reporter_CPPFLAGS = $(AM_CPPFLAGS) -D_FILE_OFFSET_BITS=64 $(REPORTER_CFLAGS)
defcheck_reporter_LDADD = $(REPORTER_LIBS)
LINT_CFLAGS += $(REPORTER_CFLAGS)
