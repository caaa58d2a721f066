# packages: db5.3-util
# true report: pwrite64\(buf\) points to uninitialised.*__memp_bhwrite.*__memp_alloc
# cause: Berkeley DB writes whole pages from malloc, with their free space unset. Memcheck agrees.
head -n 400 words.txt | checked db5.3_load -T -t btree words.db
checked db5.3_dump -p words.db
