# The whole folder cannot be listed: its name is the target below.
EXTRA_DIST += bench/.clang-tidy bench/builds.sh bench/load bench/measure.c bench/programs bench/run \
	bench/tables.awk bench/workloads
CLEAN_FOLDERS += bench-work

# docs/benchmarks.md describes ROWS, TOOLS, RUNS, QUICK and REBUILD.
.PHONY: bench
bench: stage
	@BUILD_DIR='$(abs_builddir)' $(srcdir)/bench/run

# docs/load.md describes LOADS.
.PHONY: bench-load
bench-load: stage
	@BUILD_DIR='$(abs_builddir)' $(srcdir)/bench/load
