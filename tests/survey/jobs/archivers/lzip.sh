# packages: lzip
checked lzip -c words.txt >packed
checked lzip -d -c <packed | cmp - words.txt
cksum packed
