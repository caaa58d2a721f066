# packages: coreutils
checked dd if=words.txt ibs=1000 obs=4096 conv=ucase,swab,sync status=none | cksum
