# packages: rocksdb-tools
awk 'NR <= 300 { print $1, "==>", $2 }' words.txt | checked ldb --db=words --create_if_missing load --compact
checked ldb --db=words scan
