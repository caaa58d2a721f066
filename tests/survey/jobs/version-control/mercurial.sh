# packages: mercurial
hg init tree
checked python3 /usr/bin/hg -R tree commit -qA -u kalo -d '0 0' -m First
checked python3 /usr/bin/hg -R tree log --stat
