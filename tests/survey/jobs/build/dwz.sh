# packages: dwz
cp primes twin
checked dwz -m common.debug primes twin
cksum primes common.debug
