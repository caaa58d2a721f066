# packages: bsdextrautils
checked column -t -s , table.csv
