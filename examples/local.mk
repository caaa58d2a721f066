EXTRA_DIST += examples
nobase_dist_pkgdata_SCRIPTS = examples/demo
nobase_dist_pkgdata_DATA = examples/login-reply.c examples/resize-terminal.c
nobase_dist_pkgdata_DATA += examples/encode-event.c examples/frame-leak.c examples/leaky-nif.c \
	examples/leaky_nif.erl examples/mapped-file.c examples/pool.c
