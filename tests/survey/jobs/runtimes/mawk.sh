# packages: mawk
checked mawk '{ sum[$1] += $6 } END { for (word in sum) print word, sum[word] }' words.txt
