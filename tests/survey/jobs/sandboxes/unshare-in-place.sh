# packages: util-linux
# The kernel gives a user namespace only to a process with one thread.
need_namespaces
checked unshare --map-root-user --uts sh -c 'hostname box; uname -n'
