# packages: silversearcher-ag
checked ag --count 'ka\w+ru' tree | sort
