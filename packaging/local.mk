EXTRA_DIST += packaging

# The packages hold this build and the board's, so they are the very files that the tests ran.
.PHONY: deb
deb: all armhf
	$(AM_V_GEN)MAKEFLAGS= $(srcdir)/packaging/make-debs . '$(VERSION)' '$(CLANG)' '$(LLVM_BINDIR)'

CLEAN_FOLDERS += deb deb-work
