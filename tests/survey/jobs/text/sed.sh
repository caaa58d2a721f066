# packages: sed
checked sed -Ei 's/(\w+) (\w+)/\U\2 \1/' words.txt
cksum words.txt
