SPEC_OBJECTS = $(SPECS:specs/%.spec=wrappers/generated/%.o)
SPEC_STAMPS = $(addsuffix stamp,$(sort $(dir $(SPEC_OBJECTS))))
# A quick build pays only for calls that programs make in bulk, and that cost the kernel little.
QUICK_FOLDERS = async fs ioctl ipc memory net process system
QUICK_SPECS = $(filter $(QUICK_FOLDERS:%=specs/%/%),$(SPECS)) specs/drm/core.spec specs/drm/syncobj.spec
QUICK_OBJECTS = $(QUICK_SPECS:specs/%.spec=wrappers/generated/%.quick.o)
libdefcheck_so_LDADD += $(SPEC_OBJECTS) $(QUICK_OBJECTS)
EXTRA_DIST += $(SPECS) specs/known-fields.txt specs/generate.mk
CLEAN_FOLDERS += wrappers/generated

EXTRA_libdefcheck_so_DEPENDENCIES = $(SPEC_OBJECTS) $(QUICK_OBJECTS)

if DEVELOPER_TOOLS
nobase_private_DATA = $(SPECS) specs/known-fields.txt
endif

# Says which headers the specs were built against. It changes only when they do.
UAPI_NOTE = wrappers/generated/uapi-headers.txt
$(UAPI_NOTE): Makefile
	@$(MKDIR_P) $(@D) && { echo '$(UAPI_HEADERS)' | cmp -s - $@ || echo '$(UAPI_HEADERS)' >$@; }

-include $(srcdir)/specs/generate.mk

# Spec arithmetic wraps. A comparison that one ABI needs may be constant on the other.
COMPILE_WRAPPERS = $(AM_V_CC)$(CC) $(INCLUDE_FLAGS) $(CPPFLAGS) $(IN_PROCESS_CFLAGS) $(CFLAGS) \
	-DDC_SPEC_NAME=$(subst -,_,$(subst /,_,$*)) \
	-g1 -fwrapv -Wno-unused-parameter -Wno-type-limits -MMD -MP -MF $@.d -c -o $@ $<

# These are straight runs of calls, which gain nothing from -O2.
wrappers/generated/%.o: wrappers/generated/%.c
	$(COMPILE_WRAPPERS) -O1 -include $(srcdir)/wrappers/engine/built-in.h

# gcc 14 would store pairs of addresses as vectors, which the loader has to relocate.
wrappers/generated/%.quick.o: wrappers/generated/%.c
	$(COMPILE_WRAPPERS) -O2 -fno-tree-slp-vectorize -include $(srcdir)/wrappers/engine/quick-host.h

-include $(wildcard $(SPEC_OBJECTS:=.d) $(QUICK_OBJECTS:=.d))
