# packages: unbound bind9-dnsutils
port=$(free_port)
cat >conf <<END
server:
    interface: 127.0.0.1@$port
    username: ""
    chroot: ""
    directory: "$PWD"
    pidfile: ""
    use-syslog: no
    module-config: iterator
    local-zone: "." static
    local-data: "kalo.test. A 192.0.2.7"
END
serve unbound -d -c "$PWD/conf"
await listening "$port"
dig +short +tcp -p "$port" @127.0.0.1 kalo.test
stop
