# packages: gdbserver gdb
port=$(free_port)
serve gdbserver --once "127.0.0.1:$port" ./primes
await listening "$port"
gdb -q -nx -batch -ex 'set sysroot /' -ex "target remote 127.0.0.1:$port" -ex 'break is_prime if n == 7' \
    -ex continue -ex 'print n' -ex delete -ex continue ./primes | grep '^\$1 = 7'
finish
