if CHECKED_BUILDS
dist_man_MANS += docs/man/defcheck-cc.1 docs/man/defcheck-c++.1 docs/man/defcheck-llvm-ar.1 \
	docs/man/defcheck-llvm-ranlib.1
bin_PROGRAMS += defcheck-cc defcheck-c++
private_PROGRAMS += plugin.so
install-exec-local: install-archivers
uninstall-local: uninstall-archivers
endif

# CMake takes "defcheck-" for a toolchain's prefix, and seeks the archivers for LTO under it.
.PHONY: install-archivers uninstall-archivers
install-archivers:
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	for tool in llvm-ar llvm-ranlib; do \
		ln -sf '$(LLVM_BINDIR)'/$$tool '$(DESTDIR)$(bindir)'/defcheck-$$tool || exit; \
	done

uninstall-archivers:
	rm -f '$(DESTDIR)$(bindir)'/defcheck-llvm-ar '$(DESTDIR)$(bindir)'/defcheck-llvm-ranlib

defcheck_cc_SOURCES = compiler/driver.c
defcheck_cc_CPPFLAGS = $(AM_CPPFLAGS) -DCOMPILER='"$(CLANG)"'
defcheck_c___SOURCES = compiler/driver.c
defcheck_c___CPPFLAGS = $(AM_CPPFLAGS) -DCOMPILER='"$(CLANGXX)"'

plugin_so_SOURCES = \
	compiler/plugin/accesses.cpp \
	compiler/plugin/bays.cpp \
	compiler/plugin/calls.cpp \
	compiler/plugin/cold-paths.cpp \
	compiler/plugin/equivalents.cpp \
	compiler/plugin/equivalents.h \
	compiler/plugin/exemption.h \
	compiler/plugin/flow.h \
	compiler/plugin/frame.cpp \
	compiler/plugin/front-end.cpp \
	compiler/plugin/guards.cpp \
	compiler/plugin/library-calls.cpp \
	compiler/plugin/library-calls.h \
	compiler/plugin/llvm-releases.h \
	compiler/plugin/locals.h \
	compiler/plugin/lowering.cpp \
	compiler/plugin/lowering.h \
	compiler/plugin/mirrors.cpp \
	compiler/plugin/parking.cpp \
	compiler/plugin/plugin.cpp \
	compiler/plugin/propagation.cpp \
	compiler/plugin/scripts.cpp \
	compiler/plugin/short-ranges.cpp \
	compiler/plugin/runtime.cpp \
	compiler/plugin/runtime.h \
	compiler/plugin/unset-locals.cpp \
	compiler/plugin/writes.cpp
plugin_so_CPPFLAGS = -I. -I$(srcdir) -I$(srcdir)/include -isystem $(LLVM_INCLUDEDIR) -DNDEBUG
plugin_so_CXXFLAGS = -std=c++17 -Wall -Wextra -fPIC -fno-exceptions -fvisibility=hidden
# LLVM's symbols come from the clang that loads the plugin.
plugin_so_LDFLAGS = -shared

PLUGIN_TABLE = wrappers/generated/checked-calls.inc
EXTRA_DIST += specs/libc/checked.spec
compiler/plugin/plugin_so-library-calls.$(OBJEXT): $(PLUGIN_TABLE)

$(PLUGIN_TABLE): specs/libc/checked.spec $(GENERATOR_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RUN_GENERATOR).catalog.plugin_table $(SPEC_FLAGS) $< $@.new \
		&& { cmp -s $@.new $@ || cp $@.new $@; }

LINT_CFLAGS += -DCOMPILER='"clang"'
LINT_CXXFLAGS += -std=c++17 -isystem $(LLVM_INCLUDEDIR)
