# One run of the generator serves a folder of specs. Automake cannot read these rules.
stamp_of = $(dir $(1:specs/%=wrappers/generated/%))stamp
$(foreach spec,$(SPECS),\
	$(eval $(call stamp_of,$(spec)): $(spec))\
	$(eval $(spec:specs/%.spec=wrappers/generated/%.c): $(call stamp_of,$(spec)) ;))

$(SPEC_STAMPS): wrappers/generated/%/stamp: $(GENERATOR_FILES) $(UAPI_NOTE) $(UAPI_HEADERS:=/linux/version.h)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RUN_GENERATOR).catalog.shipped $(SPEC_FLAGS) $@ \
		$(addprefix $(srcdir)/,$(filter specs/$*/%,$(SPECS)))

# libdrm's headers include each other by their bare names.
wrappers/generated/libraries/stamp: SPEC_FLAGS += -I$(shell $(CC) -print-sysroot)/usr/include/libdrm

-include $(wildcard $(SPEC_STAMPS))
