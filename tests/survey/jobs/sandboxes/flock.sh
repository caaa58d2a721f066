# packages: util-linux
checked flock lock sh -c 'flock --nonblock lock true || echo held'
