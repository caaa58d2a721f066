# packages: libjemalloc2 coreutils
export LD_PRELOAD=libjemalloc.so.2
checked sort words.txt
