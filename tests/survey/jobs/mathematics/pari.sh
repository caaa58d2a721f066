# packages: pari-gp
echo 'print(factor(2^101 - 1)); print(parsum(n = 1, 999, eulerphi(n)))' | checked gp -q -f
