# packages: lzip
# Plain lzip may be a link to plzip.
checked lzip.lzip -c words.txt >packed
checked lzip.lzip -d -c <packed | cmp - words.txt
cksum packed
