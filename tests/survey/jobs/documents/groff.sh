# packages: groff-base
checked troff -Tascii table.csv | checked grotty
