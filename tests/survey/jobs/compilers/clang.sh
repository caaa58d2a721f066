# packages: clang-19
checked clang-19 -O2 -g primes.c -o built
./built
