libdefcheck_so_SOURCES += \
	wrappers/authoring/advice.c \
	wrappers/authoring/arguments.c \
	wrappers/authoring/authoring.h \
	wrappers/authoring/claims.c \
	wrappers/authoring/claims.h \
	wrappers/authoring/failed-requests.c \
	wrappers/authoring/record.c \
	wrappers/authoring/start.c \
	wrappers/authoring/strays.c \
	wrappers/authoring/verify.c
nodist_libdefcheck_so_SOURCES += wrappers/generated/request-names.c

# What explain, draft and confirmed look things up in.
abi_DATA = wrappers/generated/requests.tsv wrappers/generated/specs.tsv $(UAPI_NOTE)

wrappers/generated/requests.tsv: $(wildcard $(srcdir)/gen/defcheck_spec/catalog/request_*.py) $(UAPI_NOTE)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(RUN_GENERATOR).catalog.request_names \
		$(SPEC_FLAGS) $@ $(@D)/request-names.c

wrappers/generated/request-names.c: wrappers/generated/requests.tsv ;

# This step fails if two specs describe one number.
wrappers/generated/specs.tsv: $(SPEC_STAMPS)
	$(AM_V_GEN)$(RUN_GENERATOR).catalog.index $(srcdir)/specs $@ $(SPEC_OBJECTS:.o=.tsv)
