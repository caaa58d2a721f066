# Each program is main.c, a file that defines unit_suite(), and the sources under test.
UNIT_CFLAGS = $(AM_CFLAGS) $(CHECK_CFLAGS)
UNIT_BASE_SOURCES = tests/unit/main.c $(BASE_CODE)

UNIT_TESTS = tests/unit/base
tests_unit_base_SOURCES = tests/unit/base.c $(UNIT_BASE_SOURCES)
tests_unit_base_CFLAGS = $(UNIT_CFLAGS)
tests_unit_base_LDADD = $(CHECK_LIBS)

UNIT_TESTS += tests/unit/wrappers
tests_unit_wrappers_SOURCES = tests/unit/wrappers.c tests/unit/wrapper-backend.c \
	$(ENGINE_CODE) runtime/base/text.c $(UNIT_BASE_SOURCES)
nodist_tests_unit_wrappers_SOURCES = tests/unit/wrappers-module.c
tests_unit_wrappers_CFLAGS = $(UNIT_CFLAGS) -Wno-unused-parameter
UNIT_SPEC_OBJECTS = $(patsubst %,wrappers/generated/%.o,fs/io fs/open system/timers net/sockets)
tests_unit_wrappers_LDADD = $(CHECK_LIBS) $(UNIT_SPEC_OBJECTS)
EXTRA_tests_unit_wrappers_DEPENDENCIES = $(UNIT_SPEC_OBJECTS)
CLEANFILES += tests/unit/wrappers-module.c

tests/unit/wrappers-module.c: tests/unit/wrappers.spec $(GENERATOR_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(DEFCHECK_SPEC) emit $(SPEC_FLAGS) -o $@ $<

UNIT_TESTS += tests/unit/options
tests_unit_options_SOURCES = tests/unit/options.c $(OPTIONS_CODE) runtime/base/text.c \
	$(UNIT_BASE_SOURCES)
tests_unit_options_CFLAGS = $(UNIT_CFLAGS) -Wno-format-truncation
tests_unit_options_LDADD = $(CHECK_LIBS)

UNIT_TESTS += tests/unit/walks
tests_unit_walks_SOURCES = tests/unit/walks.c tests/unit/wrapper-backend.c \
	$(ENGINE_CODE) runtime/base/text.c $(UNIT_BASE_SOURCES)
tests_unit_walks_CFLAGS = $(UNIT_CFLAGS)
tests_unit_walks_LDADD = $(tests_unit_wrappers_LDADD)
EXTRA_tests_unit_walks_DEPENDENCIES = $(UNIT_SPEC_OBJECTS)

UNIT_TESTS += tests/unit/pattern
tests_unit_pattern_SOURCES = tests/unit/pattern.c runtime/shadow/pattern.c \
	runtime/base/initial-stack.c \
	runtime/shadow/seed-option.c $(UNIT_BASE_SOURCES)
tests_unit_pattern_CFLAGS = $(UNIT_CFLAGS)
tests_unit_pattern_LDADD = $(CHECK_LIBS)
