# packages: universal-ctags
checked ctags-universal -f - primes.c notes.md
