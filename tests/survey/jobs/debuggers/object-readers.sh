# packages: binutils
checked objdump --disassemble --source primes
checked readelf --all --debug-dump=line primes
checked nm --line-numbers primes
