# packages: bzip2
checked bzip2 -c words.txt >packed
checked bzip2 -d -c <packed | cmp - words.txt
cksum packed
