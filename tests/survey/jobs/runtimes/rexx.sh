# packages: regina-rexx
echo 'numeric digits 600; f = 1; do i = 1 to 250; f = f * i; end; say f linein("words.txt")' >big.rexx
checked rexx ./big.rexx
