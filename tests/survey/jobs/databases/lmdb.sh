# packages: lmdb-utils
head -n 400 words.txt | checked mdb_load -T -n words.db
checked mdb_dump -n -p words.db
