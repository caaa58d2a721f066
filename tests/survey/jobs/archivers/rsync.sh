# packages: rsync
checked rsync -a --compress tree/ copy
checked rsync --no-whole-file --itemize-changes edited.txt copy/text/words.txt
cksum copy/*/*
