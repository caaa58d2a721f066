# packages: ksh93u+m
checked ksh93 -c 'typeset -A sum; while read -r word _ _ _ _ n; do ((sum[$word] += n)); done <words.txt
echo ${#sum[@]} "$(sort words.txt | cksum)"'
