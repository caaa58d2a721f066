# packages: tcc
checked tcc -run primes.c
checked tcc primes.c -o built
./built
