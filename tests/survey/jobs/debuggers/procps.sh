# packages: procps
checked ps -o comm= -p $$
