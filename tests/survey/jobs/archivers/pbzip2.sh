# packages: pbzip2
checked pbzip2 -p2 -c words.txt >packed
checked pbzip2 -d -c <packed | cmp - words.txt
cksum packed
