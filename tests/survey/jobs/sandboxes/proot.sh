# packages: proot
checked proot -0 -b tree/text:/mnt sh -c 'id -u; cksum /mnt/words.txt'
