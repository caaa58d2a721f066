# packages: zstd
checked zstd -T2 -c words.txt >packed
checked zstd -d -c <packed | cmp - words.txt
cksum packed
