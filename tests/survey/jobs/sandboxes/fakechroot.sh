# packages: fakechroot
checked sh /usr/bin/fakechroot perl -e 'chroot "tree" or die; print join(" ", glob "/*/*"), "\n"'
