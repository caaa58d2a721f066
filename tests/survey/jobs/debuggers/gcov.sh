# packages: gcc
gcc --coverage primes.c -o covered
./covered
checked gcov --stdout covered-primes.gcda
