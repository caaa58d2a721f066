# packages: gzip
checked gzip -c words.txt >packed
checked gzip -d -c <packed | cmp - words.txt
cksum packed
