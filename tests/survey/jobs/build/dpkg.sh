# packages: dpkg
mkdir tree/DEBIAN
printf 'Package: words\nVersion: 1\nArchitecture: all\nMaintainer: m <m@example.org>\nDescription: d\n' \
    >tree/DEBIAN/control
export SOURCE_DATE_EPOCH=1
checked dpkg-deb --root-owner-group -z1 --build tree words.deb
cksum words.deb
checked dpkg-query --listfiles dpkg
