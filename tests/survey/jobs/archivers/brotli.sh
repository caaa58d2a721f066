# packages: brotli
checked brotli -q 6 -c words.txt >packed
checked brotli -d -c <packed | cmp - words.txt
cksum packed
