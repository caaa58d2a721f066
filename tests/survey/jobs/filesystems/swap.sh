# packages: util-linux
(umask 077 && head -c 1M /dev/zero >disk.img)
checked mkswap --label survey --uuid 01234567-89ab-cdef-0123-456789abcdef disk.img
checked blkid --probe disk.img
