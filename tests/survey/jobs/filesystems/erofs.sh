# packages: erofs-utils
checked mkfs.erofs --quiet -zlz4 disk.img tree
checked fsck.erofs --extract=restored disk.img
cksum restored/*/*
