# Each program is main.c, a file that defines unit_suite(), and the sources under test.
UNIT_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
UNIT_BASE_SOURCES = tests/unit/main.c \
	runtime/base/kernel-call.S runtime/base/lock.c runtime/base/pages.c

UNIT_TESTS = tests/unit/base
tests_unit_base_SOURCES = tests/unit/base.c $(UNIT_BASE_SOURCES)
tests_unit_base_CFLAGS = $(UNIT_CFLAGS)
tests_unit_base_LDADD = $(CHECK_LIBS)
