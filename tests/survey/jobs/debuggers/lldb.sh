# packages: lldb-14
checked lldb-14 --no-lldbinit --batch -o 'breakpoint set -n is_prime -i 5' -o run -o 'frame variable n' \
    -o kill ./primes 2>/dev/null | grep '^(int) n = 7'
