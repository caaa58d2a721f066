# packages: ltrace
checked ltrace -o trace -e printf@MAIN ./primes
grep -o 'printf(.*' trace
