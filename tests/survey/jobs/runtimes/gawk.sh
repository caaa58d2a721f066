# packages: gawk
checked gawk -M '{ sum[$1] += $6 ^ 9 } END { for (word in sum) print word, sum[word] | "sort" }' words.txt
