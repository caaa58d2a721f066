# packages: dumb-init
checked_exits 3 dumb-init sh -c './primes; exit 3'
