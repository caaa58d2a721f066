# packages: lz4
checked lz4 -c words.txt >packed
checked lz4 -d -c <packed | cmp - words.txt
cksum packed
