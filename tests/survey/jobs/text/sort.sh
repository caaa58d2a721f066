# packages: coreutils
checked tr ' ' '\n' <words.txt | checked sort --parallel=2 -S 200k | checked uniq -c
