# packages: strace
checked strace -f -o trace -e trace=write sh -c './primes; ./primes'
grep -o 'write(1, "25 primes.*' trace
