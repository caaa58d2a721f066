# packages: ed
printf 'g/^ka/m0\n,s/lo/LO/g\nw\nq\n' | checked ed words.txt
cksum words.txt
