# packages: libtcmalloc-minimal4 coreutils
export LD_PRELOAD=libtcmalloc_minimal.so.4
checked sort words.txt
