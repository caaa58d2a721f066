# packages: rocksdb-tools
# true report: fcntl\(F_SET_RW_HINT\).arg points to uninitialised.*SetWriteLifeTimeHint.*Bytes 4-7 of 8
# cause: RocksDB passes a 4-byte enum where the kernel reads 8 bytes. Its machine code shows it.
awk 'NR <= 300 { print $1, "==>", $2 }' words.txt | checked ldb --db=words --create_if_missing load --compact
checked ldb --db=words scan
