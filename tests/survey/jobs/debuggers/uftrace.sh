# packages: uftrace gcc
gcc -pg primes.c -o profiled
checked uftrace record --no-event --no-libcall ./profiled
checked uftrace report --output-fields call --sort call
