# packages: dosfstools mtools
checked mkfs.fat --invariant -C disk.img 2048
checked mcopy -s -i disk.img tree ::
checked fsck.fat -n disk.img
