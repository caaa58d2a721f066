# packages: coreutils
checked cp -a --sparse=always tree copy
checked ls -lR copy
checked rm -r tree
checked du --apparent-size --summarize copy/text/words.txt
