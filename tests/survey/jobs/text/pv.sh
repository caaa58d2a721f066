# packages: pv moreutils
checked pv -q <words.txt | checked sponge copy
cksum copy
