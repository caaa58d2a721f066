# packages: ninja-build
printf 'rule sort\n command = sort $in >$out\nbuild a: sort words.txt\nbuild b: sort a\n' >build.ninja
checked ninja
cksum b
