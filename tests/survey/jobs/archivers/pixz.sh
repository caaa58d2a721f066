# packages: pixz
checked pixz -1 <words.txt >packed
checked pixz -d <packed | cksum
