SPEC_OBJECTS = $(SPECS:specs/%.spec=wrappers/generated/%.o)
libdefcheck_so_LDADD += $(SPEC_OBJECTS)
EXTRA_DIST += $(SPECS)
CLEAN_FOLDERS += wrappers/generated

EXTRA_libdefcheck_so_DEPENDENCIES = $(SPEC_OBJECTS)

if DEVELOPER_TOOLS
nobase_private_DATA = $(SPECS)
endif

wrappers/generated/%.c: specs/%.spec $(GENERATOR_FILES)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(DEFCHECK_SPEC) emit $(SPEC_FLAGS) --depfile $@.d \
		--index $@.tsv -o $@ $<

# Spec arithmetic wraps, and the wrappers are straight runs of calls that gain nothing from -O2.
# A comparison that one ABI needs may be constant on the other.
wrappers/generated/%.o: wrappers/generated/%.c $(WRAPPER_INTERFACE)
	$(AM_V_CC)$(CC) -I$(srcdir)/include -DDEFCHECK_BUILT_IN $(CPPFLAGS) $(IN_PROCESS_CFLAGS) \
		$(CFLAGS) -O1 -g1 -fwrapv -Wno-unused-parameter -Wno-type-limits -c -o $@ $<

.PRECIOUS: wrappers/generated/%.c
-include $(wildcard $(SPEC_OBJECTS:.o=.c.d))
