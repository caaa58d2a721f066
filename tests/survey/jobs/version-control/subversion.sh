# packages: subversion
checked svnadmin create repository
checked svn import -q -m First tree "file://$PWD/repository"
checked svnlook cat repository text/words.txt | cksum
