# packages: sd
checked sd '(ka)(\w+)' '$2-$1' words.txt
cksum words.txt
