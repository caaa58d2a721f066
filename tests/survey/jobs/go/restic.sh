# packages: restic
export RESTIC_PASSWORD=survey RESTIC_REPOSITORY=repository
restic --quiet init >/dev/null
checked restic --quiet backup tree
restic --quiet dump latest /tree/text/words.txt | cksum
