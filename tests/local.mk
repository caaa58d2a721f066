-include $(srcdir)/tests/discover.mk
include tests/unit/local.mk
include tests/stacks/local.mk
include tests/survey/local.mk

EXTRA_DIST += tests
TESTS += $(UNIT_TESTS)
check_PROGRAMS += $(UNIT_TESTS)

TEST_EXTENSIONS = .c .cc .test .tap .py
C_LOG_COMPILER = $(srcdir)/tests/harness/run-case
CC_LOG_COMPILER = $(C_LOG_COMPILER)
TEST_LOG_COMPILER = timeout 600 $(SHELL)
TAP_LOG_COMPILER = $(SHELL)
TAP_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
PY_LOG_COMPILER = env PYTHONPATH='$(abs_srcdir)/gen' $(PYTEST) -q -p no:cacheprovider

STAGE = $(abs_builddir)/stage
STAGE_FOLDERS = DESTDIR= prefix='$(STAGE)' exec_prefix='$(STAGE)' bindir='$(STAGE)/bin'
AM_TESTS_ENVIRONMENT = \
	unset DEFCHECK_OPTIONS MAKEFLAGS MFLAGS MAKELEVEL; \
	export SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)' STAGE='$(STAGE)' \
		UAPI_HEADERS='$(UAPI_HEADERS)' PATH='$(STAGE)/bin':"$$PATH" LC_ALL=C PYTHONDONTWRITEBYTECODE=1;

.PHONY: stage test-packages test
check_DATA = test-packages stage

test-packages:
	@test -z '$(MISSING_TEST_PACKAGES)' || \
		{ echo 'install $(MISSING_TEST_PACKAGES), then run configure again' >&2; exit 1; }

stage: all
	@rm -f stage/armhf-is-current
	@$(MAKE) $(AM_MAKEFLAGS) -s install $(STAGE_FOLDERS) INSTALL='$(INSTALL) -C' >/dev/null

# Made by the first test that needs it, so that the others do not wait.
stage/armhf-is-current:
	@$(MAKE) $(AM_MAKEFLAGS) -s install-armhf $(STAGE_FOLDERS)
	@touch $@

# `make check` for the files and folders in T, in the platforms in ON, ending with a one-line count.
test:
	@$(srcdir)/tests/harness/run-tests '$(MAKE)' '$(TESTS)' '$(ON)' $(T)

CLEAN_FOLDERS += stage test-work
CLEANFILES += confirmed-*.txt

# A build in the source tree leaves these among the tests.
dist-hook:
	chmod -R u+w '$(distdir)'
	cd '$(distdir)' && rm -f $(check_PROGRAMS) && find . \( -name '*.o' -o -name '*.log' \
		-o -name '*.trs' -o -name .deps -o -name .dirstamp -o -name __pycache__ \) \
		-prune -exec rm -r {} +

# docs/load.md describes these variables.
NOISE_MIB = 256
NOISE_SEEDS = 16
.PHONY: load-noise
load-noise: stage
	@$(AM_TESTS_ENVIRONMENT) NOISE_MIB=$(NOISE_MIB) NOISE_SEEDS=$(NOISE_SEEDS) $(srcdir)/tests/load/noise.test
