# packages: util-linux
need_namespaces
checked unshare --map-root-user --mount --pid --net --fork --mount-proc sh -c 'echo $$; id -u; ./primes'
