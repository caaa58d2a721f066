# packages: coreutils
checked stdbuf -oL cut -d , -f 2 table.csv
