# packages: gcc libc6-dev
checked gcc -O2 -g -flto primes.c -o built
./built
