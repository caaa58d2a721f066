# packages: pigz
checked pigz -p2 -c words.txt >packed
checked pigz -d -c <packed | cmp - words.txt
cksum packed
