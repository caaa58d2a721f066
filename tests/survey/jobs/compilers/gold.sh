# packages: binutils gcc
gcc -c primes.c
checked ld.gold -shared --build-id primes.o -o primes.so
cksum primes.so
