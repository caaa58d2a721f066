# packages: util-linux
checked prlimit --nofile=32 --stack=262144 --core=0 sh -c 'ulimit -n; sort words.txt | cksum'
