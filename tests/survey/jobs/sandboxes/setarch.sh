# packages: util-linux
checked setarch --addr-no-randomize --uname-2.6 sh -c 'cat /proc/self/personality; ./primes'
