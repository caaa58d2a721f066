# packages: hyperfine
checked hyperfine --style none --runs 3 'wc -l words.txt >>counts'
cat counts
