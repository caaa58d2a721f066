# packages: bat
checked batcat --color=always --style=numbers primes.c
