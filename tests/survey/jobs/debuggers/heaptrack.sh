# packages: heaptrack
heaptrack --output profile ./primes >/dev/null 2>&1
checked heaptrack_print profile.* | grep '^calls to allocation functions' | cut -d '(' -f 1
