# packages: dash
checked dash -c 'sum=0; while IFS=, read -r _ _ _ score; do sum=$((sum + ${score#score} + 0)); done <table.csv
(echo $sum) & wait; echo "$(sort words.txt | cksum)"'
