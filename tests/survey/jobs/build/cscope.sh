# packages: cscope
checked cscope -k -L -3 is_prime primes.c
