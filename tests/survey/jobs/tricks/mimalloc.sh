# packages: libmimalloc2.0 coreutils
export LD_PRELOAD=libmimalloc.so.2
checked sort words.txt
