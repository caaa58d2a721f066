# packages: findutils
checked find tree -type f -size +10k -print0 | sort -z | checked xargs -0 -n 2 cksum
