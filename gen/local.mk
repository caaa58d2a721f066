GENERATOR_FILES := $(wildcard $(addprefix $(srcdir)/gen/defcheck_spec/,*.py *.lark commands/*.py))
EXTRA_DIST += gen/defcheck-spec.in $(GENERATOR_FILES)

# Runs the generator from the source tree, for the ABI that is being built.
RUN_GENERATOR = PYTHONPATH=$(srcdir)/gen PYTHONPYCACHEPREFIX=$(abs_builddir)/pycache \
	PYTHONDONTWRITEBYTECODE= $(PYTHON) -m defcheck_spec
DEFCHECK_SPEC = $(RUN_GENERATOR)
SPEC_FLAGS = --target=$(DEFCHECK_ABI) --cc='$(CC)' --written-for=6.1 -I$(srcdir)/specs
CLEAN_FOLDERS += pycache

if DEVELOPER_TOOLS
bin_SCRIPTS += defcheck-spec
CLEANFILES += defcheck-spec

generatordir = $(privatedir)/defcheck_spec
generator_DATA = $(wildcard $(addprefix $(srcdir)/gen/defcheck_spec/,*.py *.lark))
generatorcommandsdir = $(generatordir)/commands
generatorcommands_DATA = $(wildcard $(srcdir)/gen/defcheck_spec/commands/*.py)
endif

defcheck-spec: gen/defcheck-spec.in Makefile
	$(AM_V_GEN)sed -e 's|[@]PYTHON@|$(PYTHON)|' -e 's|[@]VERSION@|$(VERSION)|' $< >$@.tmp \
		&& chmod +x $@.tmp && mv $@.tmp $@
