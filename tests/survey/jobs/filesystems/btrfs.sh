# packages: btrfs-progs
truncate -s 128M disk.img
checked mkfs.btrfs -q --rootdir tree disk.img
checked btrfs restore disk.img .
cksum text/* data/*
