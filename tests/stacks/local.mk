.PHONY: stacks
stacks: stage
	@$(AM_TESTS_ENVIRONMENT) $(srcdir)/tests/stacks/run

CLEAN_FOLDERS += stacks-work
