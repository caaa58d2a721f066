# packages: swig
printf '%%module primes\nint is_prime(int n);\nstruct tally { char kind; long count; };\n' >primes.i
checked swig -python primes.i
cksum primes_wrap.c primes.py
