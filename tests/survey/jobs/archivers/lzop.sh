# packages: lzop
checked lzop -c words.txt >packed
checked lzop -d -c <packed | cmp - words.txt
cksum packed
