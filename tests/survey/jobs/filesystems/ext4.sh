# packages: e2fsprogs
checked mke2fs -q -t ext4 -d tree disk.img 8M >/dev/null
checked e2fsck -fn disk.img
checked debugfs -R 'cat text/words.txt' disk.img | cksum
