# packages: exa
checked exa --tree --long --no-user tree
