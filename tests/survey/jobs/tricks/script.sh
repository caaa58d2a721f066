# packages: bsdutils
checked script --quiet --return --command './primes; test -t 1' typescript
