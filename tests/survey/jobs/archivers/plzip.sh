# packages: plzip
checked plzip -n2 -0 -c words.txt >packed
checked plzip -d -c <packed | cmp - words.txt
cksum packed
