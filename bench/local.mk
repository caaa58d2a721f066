EXTRA_DIST += bench
CLEAN_FOLDERS += bench-work

# docs/benchmarks.md describes ROWS, TOOLS, RUNS, QUICK and REBUILD.
.PHONY: bench
bench: stage
	@BUILD_DIR='$(abs_builddir)' $(srcdir)/bench/run
