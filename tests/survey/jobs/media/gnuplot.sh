# packages: gnuplot-nox
checked gnuplot -e 'set terminal svg; set datafile separator ","; plot "table.csv" using 1:4 smooth bezier'
