# packages: elfutils
checked eu-readelf --debug-dump=info primes
checked eu-strip -f primes.debug primes
cksum primes primes.debug
