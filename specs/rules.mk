SPEC_OBJECTS = $(SPECS:specs/%.spec=wrappers/generated/%.o)
# The quick way serves only syscalls, not the functions of libc and other libraries.
QUICK_OBJECTS = $(patsubst specs/%.spec,wrappers/generated/%.quick.o,\
	$(filter-out specs/libc/% specs/libraries/%,$(SPECS)))
libdefcheck_so_LDADD += $(SPEC_OBJECTS) $(QUICK_OBJECTS)
EXTRA_DIST += $(SPECS) specs/known-fields.txt
CLEAN_FOLDERS += wrappers/generated

EXTRA_libdefcheck_so_DEPENDENCIES = $(SPEC_OBJECTS) $(QUICK_OBJECTS)

if DEVELOPER_TOOLS
nobase_private_DATA = $(SPECS) specs/known-fields.txt
endif

# Says which headers the specs were built against. It changes only when they do.
UAPI_NOTE = wrappers/generated/uapi-headers.txt
$(UAPI_NOTE): Makefile
	@$(MKDIR_P) $(@D) && { echo '$(UAPI_HEADERS)' | cmp -s - $@ || echo '$(UAPI_HEADERS)' >$@; }

wrappers/generated/%.c: specs/%.spec $(GENERATOR_FILES) $(UAPI_NOTE) $(UAPI_HEADERS:=/linux/version.h)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(DEFCHECK_SPEC) emit $(SPEC_FLAGS) --depfile $@.d \
		--index $@.tsv -o $@ $<

# libdrm's headers include each other by their bare names.
wrappers/generated/libraries/%.c: SPEC_FLAGS += -I$(shell $(CC) -print-sysroot)/usr/include/libdrm

# Spec arithmetic wraps. A comparison that one ABI needs may be constant on the other.
COMPILE_WRAPPERS = $(AM_V_CC)$(CC) $(INCLUDE_FLAGS) $(CPPFLAGS) $(IN_PROCESS_CFLAGS) $(CFLAGS) \
	-DDC_SPEC_NAME=$(subst -,_,$(subst /,_,$*)) \
	-g1 -fwrapv -Wno-unused-parameter -Wno-type-limits -MMD -MP -MF $@.d -c -o $@ $<

# These are straight runs of calls, which gain nothing from -O2.
wrappers/generated/%.o: wrappers/generated/%.c
	$(COMPILE_WRAPPERS) -O1 -include $(srcdir)/wrappers/engine/built-in.h

wrappers/generated/%.quick.o: wrappers/generated/%.c
	$(COMPILE_WRAPPERS) -O2 -include $(srcdir)/wrappers/engine/quick-host.h

.PRECIOUS: wrappers/generated/%.c
-include $(wildcard $(SPEC_OBJECTS:.o=.c.d) $(SPEC_OBJECTS:=.d) $(QUICK_OBJECTS:=.d))
