# packages: tar
checked tar --sort=name -czf tree.tgz tree
checked tar -xOf tree.tgz | cksum
