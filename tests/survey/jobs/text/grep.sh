# packages: grep
checked grep -P '^(..)\w+ \1' words.txt
