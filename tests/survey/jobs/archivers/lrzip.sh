# packages: lrzip
checked lrzip -Q -l -m 1 words.txt
checked lrzip -Q -d -o restored words.txt.lrz
cksum restored
