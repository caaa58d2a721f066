# packages: ugrep
checked ugrep -r --sort --count 'ka\w+ru' tree
