# packages: bash
checked bash -c '
declare -A count
while read -r word _; do ((count[$word]++)); done <words.txt
trap "echo trapped" USR1
kill -USR1 $$
diff <(sort words.txt) <(sort edited.txt) | wc -l
echo "${#count[@]}"'
