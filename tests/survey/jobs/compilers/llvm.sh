# packages: clang-19 llvm-19
clang-19 -O1 -Xclang -disable-llvm-passes -emit-llvm -c primes.c
checked opt-19 -O2 primes.bc -o optimised.bc
checked llc-19 optimised.bc -o -
checked lli-19 optimised.bc
