# packages: qemu-user
ldd "$(command -v qemu-x86_64)" | grep -q libc.so || skip 'this qemu-user is linked statically'
checked qemu-x86_64 ./primes
