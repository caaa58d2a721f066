# packages: daemontools
checked softlimit -o 20 -f 100000 sh -c 'ulimit -n; ./primes'
