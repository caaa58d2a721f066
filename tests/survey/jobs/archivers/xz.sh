# packages: xz-utils
checked xz -T2 --block-size=64k -c words.txt >packed
checked xz -d -c <packed | cmp - words.txt
cksum packed
