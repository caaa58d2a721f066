# packages: ripgrep
checked rg --threads 2 --count 'ka\w+ru' tree | sort
