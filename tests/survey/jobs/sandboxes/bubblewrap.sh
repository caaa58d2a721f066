# packages: bubblewrap
need_namespaces
checked bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev --bind "$PWD" "$PWD" \
    --hostname box sh -c 'uname -n; ./primes'
