# packages: original-awk
checked original-awk '/^ka.*ru / { gsub(/[aeiou]/, "<&>"); print }' words.txt
