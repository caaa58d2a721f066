# packages: tini
checked_exits 3 tini -s -- sh -c './primes; (true &); exit 3'
