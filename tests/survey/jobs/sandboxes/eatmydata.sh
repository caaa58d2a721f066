# packages: eatmydata
checked sh /usr/bin/eatmydata dd if=words.txt of=copy conv=fsync status=none
cksum copy
