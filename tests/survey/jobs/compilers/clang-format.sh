# packages: clang-format-19
checked clang-format-19 --style=GNU primes.c
