# packages: miller
checked mlr --icsv --opprint stats1 -a mean,p50 -f score -g team table.csv
