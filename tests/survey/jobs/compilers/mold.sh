# packages: mold gcc
gcc -g -c primes.c
checked mold -shared --build-id primes.o -o primes.so
cksum primes.so
