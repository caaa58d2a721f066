# packages: cpio
find tree | sort | checked cpio --quiet -o -H newc --reproducible >tree.cpio
checked cpio --quiet -tv <tree.cpio
