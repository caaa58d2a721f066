# packages: binutils gcc
gcc -g -S primes.c
checked as primes.s -o primes.o
checked ar rcsD primes.a primes.o
checked ld.bfd -shared --whole-archive primes.a -o primes.so
checked strip primes.so -o stripped.so
checked objcopy --compress-debug-sections primes.so compressed.so
cksum primes.a ./*.so
