# packages: libarchive-tools
checked bsdtar -acf tree.tar.zst tree
checked bsdtar -xOf tree.tar.zst tree/text/words.txt | cksum
