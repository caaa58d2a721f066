# packages: gdb
checked gdb -q -nx -batch -ex 'break is_prime if n == 7' -ex run -ex backtrace -ex 'print is_prime(9)' \
    -ex 'python print(gdb.parse_and_eval("n") * 6)' -ex delete -ex continue ./primes |
    sed 's/process [0-9]*/process/'
