# packages: jimsh
checked jimsh -e 'lrange [lsort [[open words.txt] read]] end-20 end'
