# packages: qemu-user
checked qemu-x86_64 ./primes
