# packages: lbzip2
checked lbzip2 -n2 -c words.txt >packed
checked lbzip2 -d -c <packed | cmp - words.txt
cksum packed
