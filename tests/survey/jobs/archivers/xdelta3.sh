# packages: xdelta3
checked xdelta3 -e -s words.txt edited.txt delta
checked xdelta3 -d -c -s words.txt delta | cksum
