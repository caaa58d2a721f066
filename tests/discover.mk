# Apart from local.mk because automake would take each word of a GNU make function for a test.
TESTS += $(shell $(srcdir)/tests/harness/list-tests)
