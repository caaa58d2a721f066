# packages: hyperfine
# Its warnings depend on timing.
checked hyperfine --style none --runs 3 'wc -l words.txt >>counts' 2>/dev/null
cat counts
