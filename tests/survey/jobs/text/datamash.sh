# packages: datamash
checked datamash -t , --header-in --sort --group 3 mean 4 median 4 <table.csv
