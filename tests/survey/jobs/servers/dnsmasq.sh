# packages: dnsmasq-base bind9-dnsutils
port=$(free_port)
serve dnsmasq --no-daemon --conf-file=/dev/null --no-resolv --no-hosts --bind-interfaces \
    --listen-address=127.0.0.1 --port="$port" --host-record=kalo.test,192.0.2.7
await listening "$port"
checked dig +short -p "$port" @127.0.0.1 kalo.test
stop
