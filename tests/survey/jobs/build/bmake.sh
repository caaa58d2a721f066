# packages: bmake
printf 'all: a b\n\t@cksum ${.ALLSRC:O}\na b: words.txt\n\t@sort words.txt >${.TARGET}\n' >Makefile
checked bmake
