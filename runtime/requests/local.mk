libdefcheck_so_SOURCES += \
	runtime/requests/allocators.c \
	runtime/requests/allocators.h \
	runtime/requests/debugger.c \
	runtime/requests/fill.c \
	runtime/requests/fill.h \
	runtime/requests/marks.c \
	runtime/requests/marks.h \
	runtime/requests/requests.c \
	runtime/requests/requests.h \
	runtime/requests/valgrind.c

include_HEADERS = include/defcheck.h

gdbdir = $(pkgdatadir)
dist_gdb_DATA = runtime/requests/defcheck.gdb

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = defcheck.pc
EXTRA_DIST += runtime/requests/defcheck.pc.in
CLEANFILES += defcheck.pc

defcheck.pc: runtime/requests/defcheck.pc.in Makefile
	$(AM_V_GEN)sed -e 's|@VERSION[@]|$(VERSION)|' \
		-e "s|@includedir[@]|$$(realpath -ms --relative-to='$(pkgconfigdir)' '$(includedir)')|" $< >$@
