# packages: gcc
checked "$(gcc -print-prog-name=cc1)" -quiet -imultiarch "$(gcc -print-multiarch)" -O3 primes.c -o -
