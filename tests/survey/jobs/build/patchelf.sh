# packages: patchelf
checked patchelf --set-rpath /opt/a/rather/long/path --add-needed libm.so.6 primes
./primes
cksum primes
