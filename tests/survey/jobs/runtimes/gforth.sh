# packages: gforth
# The read of address 0 is a fault that becomes an exception.
checked gforth -e ": fib dup 2 < if exit then dup 1- recurse swap 2 - recurse + ;
    25 fib . 0 ' @ catch . cr bye"
