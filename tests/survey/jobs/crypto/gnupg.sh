# packages: gpg
mkdir -m 700 .gnupg
gpg() { checked gpg --batch --quiet --no-autostart --pinentry-mode loopback --passphrase survey "$@"; }
gpg --s2k-count 65536 --output message --symmetric words.txt
gpg --decrypt message | cksum
