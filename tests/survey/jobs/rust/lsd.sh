# packages: lsd
checked lsd --tree --blocks permission,name tree
