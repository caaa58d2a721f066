# packages: dwarves
checked pahole -C tally primes
