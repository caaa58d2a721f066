# packages: make gcc
printf 'all: a.o b.o\n\tcksum $^ $(shell echo words.txt)\n%%.o: primes.c\n\t@gcc -c $< -o $@\n' >Makefile
checked make -j2
