EXTRA_DIST += examples
nobase_dist_pkgdata_SCRIPTS = examples/demo
nobase_dist_pkgdata_DATA = examples/login-reply.c examples/resize-terminal.c
