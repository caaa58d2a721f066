# packages: ccache gcc
checked ccache gcc -c primes.c -o missed.o
checked ccache gcc -c primes.c -o hit.o
cksum missed.o hit.o
