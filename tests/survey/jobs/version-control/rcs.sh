# packages: rcs
checked rcs ci -q -l -t-Words words.txt
cp edited.txt words.txt
checked rcs ci -q -mEdit words.txt
checked rcs co -q -p1.1 words.txt | cksum
