# packages: dc
checked dc -e '500k 2vp 3 999^p'
