# packages: lld gcc
gcc -g -c primes.c
checked ld.lld -shared --build-id primes.o -o primes.so
cksum primes.so
