# packages: recutils
checked csv2rec table.csv >table.rec
checked recsel -e 'score > 90' -p name table.rec
