# packages: gcc
# true report: write\(buf\) points to uninitialised.*gt_pch_save
# cause: cc1 saves its objects whole, with the parts that it never set. Memcheck agrees.
# The header is an image of the compiler's memory, which the next run maps back in.
echo '#include <stdio.h>' >all.h
checked gcc all.h
checked gcc -Winvalid-pch -include all.h -S primes.c -o -
