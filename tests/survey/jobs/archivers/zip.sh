# packages: zip unzip
checked zip -qrX tree.zip tree
checked unzip -p tree.zip tree/text/words.txt | cksum
