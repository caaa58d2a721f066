GENERATOR_FILES := $(wildcard $(addprefix $(srcdir)/gen/defcheck_spec/,*.py */*.py */*.lark))
EXTRA_DIST += gen/defcheck-spec.in $(GENERATOR_FILES)

# Runs the generator from the source tree, for the ABI that is being built.
RUN_GENERATOR = PYTHONPATH=$(srcdir)/gen PYTHONPYCACHEPREFIX=$(abs_builddir)/pycache \
	PYTHONDONTWRITEBYTECODE= $(PYTHON) -m defcheck_spec
DEFCHECK_SPEC = $(RUN_GENERATOR)
SPEC_FLAGS = --target=$(DEFCHECK_ABI) --cc='$(CC)' $(UAPI_HEADERS:%=--uapi-headers=%)
CLEAN_FOLDERS += pycache

if DEVELOPER_TOOLS
bin_SCRIPTS += defcheck-spec
CLEANFILES += defcheck-spec

# Not through a _DATA variable, which would either flatten the subpackages or keep gen/ in the path.
GENERATOR_NAMES = $(GENERATOR_FILES:$(srcdir)/gen/%=%)

install-data-local: install-generator
uninstall-local: uninstall-generator
endif

.PHONY: install-generator uninstall-generator
install-generator:
	for folder in $(sort $(dir $(GENERATOR_NAMES))); do \
		$(MKDIR_P) '$(DESTDIR)$(privatedir)'/$$folder || exit; \
	done
	for name in $(GENERATOR_NAMES); do \
		$(INSTALL_DATA) $(srcdir)/gen/$$name '$(DESTDIR)$(privatedir)'/$$name || exit; \
	done

uninstall-generator:
	rm -f $(addprefix '$(DESTDIR)$(privatedir)'/,$(GENERATOR_NAMES))

defcheck-spec: gen/defcheck-spec.in Makefile
	$(AM_V_GEN)sed -e 's|[@]PYTHON@|$(PYTHON)|' -e 's|[@]VERSION@|$(VERSION)|' $< >$@.tmp \
		&& chmod +x $@.tmp && mv $@.tmp $@
