# packages: doxygen
printf 'INPUT=primes.c\nEXTRACT_ALL=YES\nGENERATE_LATEX=NO\nHAVE_DOT=NO\nQUIET=YES\n' >Doxyfile
checked doxygen
cksum html/primes_8c.html
