# packages: wdiff
checked_exits 1 wdiff --no-common words.txt edited.txt
