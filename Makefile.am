# The commands find these two folders from their own path, so an installed copy can be moved.
privatedir = $(bindir)/../lib/defcheck
abidir = $(privatedir)/$(DEFCHECK_ABI)

# A private header is named by its path from the top, or from the architecture's folder.
INCLUDE_FLAGS = -I$(srcdir) -I$(srcdir)/arch/$(DEFCHECK_ARCH) -I$(srcdir)/include

# Debian keeps the kernel's drm/ headers only among those for cross-compiling. Debian 13's armhf
# compiler widens time_t and off_t unasked, but the runtime stands in for both widths by their names.
AM_CPPFLAGS = -D_GNU_SOURCE -U_TIME_BITS -U_FILE_OFFSET_BITS -include config.h $(INCLUDE_FLAGS) \
	-idirafter /usr/$(DEFCHECK_ABI)/include
AM_CFLAGS = -std=gnu11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes

# For code that runs inside the checked program.
IN_PROCESS_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden -fasynchronous-unwind-tables \
	-ftls-model=initial-exec -fno-stack-protector -fno-plt -U_FORTIFY_SOURCE $(TUNING_CFLAGS)

bin_PROGRAMS =
bin_SCRIPTS =
private_PROGRAMS =
check_PROGRAMS =
noinst_LIBRARIES =
noinst_HEADERS =
nobase_include_HEADERS =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES =
CLEAN_FOLDERS =
EXTRA_DIST = CHANGELOG.md CONTRIBUTING.md autogen.sh quickstart docs scripts
TESTS =

abi_PROGRAMS = libdefcheck.so
libdefcheck_so_SOURCES =
nodist_libdefcheck_so_SOURCES =
libdefcheck_so_CPPFLAGS = $(AM_CPPFLAGS)
libdefcheck_so_CFLAGS = $(IN_PROCESS_CFLAGS)
libdefcheck_so_LDADD =
# A private unwinder shares no lock with the program's own. With initfirst the runtime starts before
# any constructor can make a thread, set a handler or hook libc.
libdefcheck_so_LDFLAGS = -shared -static-libgcc -Wl,-soname,libdefcheck.so \
	-Wl,-z,now,-z,initfirst,-z,nodelete,-z,noexecstack

# How scripts/lint compiles the product, the plugin and free-standing test programs.
LINT_CFLAGS = $(DEFS) -I. $(AM_CPPFLAGS) $(AM_CFLAGS) $(CHECK_CFLAGS)
LINT_CXXFLAGS = -I. $(AM_CPPFLAGS) -Wall -Wextra
LINT_PROGRAM_FLAGS = -Wall $(INCLUDE_FLAGS) -I$(srcdir)/tests/cases -I$(srcdir)/tests/simulator \
	-DNEWEST=1 \
	-idirafter /usr/x86_64-linux-gnu/include `pkg-config --cflags python3 libdrm`

include gen/local.mk
include specs/local.mk
include runtime/base/local.mk
include runtime/options/local.mk
include runtime/process/local.mk
include runtime/modules/local.mk
include runtime/patch/local.mk
include runtime/stack/local.mk
include runtime/blocks/local.mk
include runtime/shadow/local.mk
include runtime/errors/local.mk
include wrappers/backend/local.mk
include wrappers/engine/local.mk
include runtime/profile/local.mk
include runtime/malloc/local.mk
include runtime/instrumented/local.mk
include runtime/leaks/local.mk
include runtime/requests/local.mk
include runtime/control/local.mk
include wrappers/intercept/local.mk
include wrappers/libc/local.mk
include wrappers/libraries/local.mk
include wrappers/authoring/local.mk
include runtime/main/local.mk
include wrappers/valgrind/local.mk
include arch/arm/local.mk
include arch/x86_64/local.mk
include compiler/local.mk
include tools/local.mk
include tools/reporter/local.mk
include tools/merge/local.mk
include tests/local.mk
include bench/local.mk
include examples/local.mk
include packaging/local.mk

.PHONY: lint
lint: all
	BUILD_DIR='$(abs_builddir)' $(srcdir)/scripts/lint

print-%:
	@printf '%s\n' $($*)

clean-local:
	rm -rf $(CLEAN_FOLDERS)

# board/ is what an armhf board needs. Checked builds for it link against the same runtime.
.PHONY: armhf install-armhf
armhf:
	+$(AM_V_GEN)$(srcdir)/scripts/cross-build armhf-build board $(UAPI_HEADERS)

install-armhf: armhf
	$(MKDIR_P) '$(DESTDIR)$(bindir)' '$(DESTDIR)$(privatedir)'
	cp -R --remove-destination board/lib/defcheck/arm-linux-gnueabihf '$(DESTDIR)$(privatedir)'

CLEAN_FOLDERS += armhf-build board
