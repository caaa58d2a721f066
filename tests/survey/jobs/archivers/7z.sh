# packages: p7zip-full
checked /usr/lib/p7zip/7z a -mx3 -psurvey tree.7z tree >/dev/null
checked /usr/lib/p7zip/7z x -so -psurvey tree.7z tree/text/words.txt | cksum
