libdefcheck_so_SOURCES += \
	runtime/patch/patcher.c \
	runtime/patch/patcher.h \
	runtime/patch/room.c \
	runtime/patch/room.h \
	runtime/patch/stock.c \
	runtime/patch/stock.h \
	runtime/patch/stock-trampoline.h \
	runtime/patch/trampoline.h

abi_PROGRAMS += planner.so
planner_so_SOURCES = \
	runtime/patch/elf-file.h \
	runtime/patch/known-plans.c \
	runtime/patch/known-plans.h \
	runtime/patch/plan.h \
	runtime/patch/planner.c \
	runtime/patch/stock-plan.h \
	runtime/patch/stock-planner.c \
	runtime/patch/stock-planner.h
planner_so_CPPFLAGS = $(AM_CPPFLAGS) -D_FILE_OFFSET_BITS=64
planner_so_CFLAGS = $(AM_CFLAGS) -fPIC -fvisibility=hidden
# A package puts its own copy of the decoder beside the planner.
planner_so_LDFLAGS = -shared -static-libgcc -Wl,-z,defs -Wl,-rpath,'$$ORIGIN'
planner_so_LDADD = $(DECODER_LIBS)

# See known-plans.h. A cross build knows no plan.
EXTRA_DIST += runtime/patch/write-known-plans.c
if ARCH_X86_64
nodist_planner_so_SOURCES = runtime/patch/known-plan-tables.c
CLEANFILES += runtime/patch/known-plan-tables.c runtime/patch/write-known-plans

runtime/patch/known-plan-tables.c: runtime/patch/write-known-plans.c $(am_planner_so_OBJECTS)
	$(AM_V_GEN)if test '$(build)' = '$(host)'; then \
	    $(COMPILE) $(LDFLAGS) -o $(@D)/write-known-plans $^ $(DECODER_LIBS) && \
	    $(@D)/write-known-plans; \
	fi >$@.new && mv $@.new $@
endif
