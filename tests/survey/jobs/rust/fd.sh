# packages: fd-find
checked fdfind --type file . tree --exec cksum | sort
