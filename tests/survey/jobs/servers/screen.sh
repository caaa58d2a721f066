# packages: screen
export SCREENDIR="$PWD/sockets"
checked screen -c /dev/null -D -m -L sh -c './primes; sleep 0.2'
cat screenlog.0
