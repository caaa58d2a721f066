# packages: squashfs-tools
checked mksquashfs tree disk.img -quiet -no-progress -mkfs-time 0 -mem 64M
checked unsquashfs -cat disk.img text/words.txt | cksum
