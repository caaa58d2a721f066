# packages: minisat
awk 'NR <= 300 { print $6 % 90 + 1, -(NR % 89 + 1), (NR % 2 ? 1 : -1) * (NR * 7 % 83 + 1), 0 }' words.txt >clauses
checked_exits 10 minisat -verb=0 clauses solution
cat solution
