# packages: gnucobol3
cat >total.cob <<'END'
identification division. program-id. total.
data division. working-storage section. 01 amount pic 9(6)v99 value 12.5.
procedure division. perform 10 times multiply 2 by amount end-perform display amount. stop run.
END
checked cobc -free -x total.cob
./total
