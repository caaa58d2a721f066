# packages: nats-server netcat-openbsd
port=$(free_port)
serve nats-server --addr 127.0.0.1 --port "$port"
await listening "$port"
printf 'CONNECT {}\r\nSUB news 1\r\nPUB news 4\r\nkalo\r\nBYE\r\n' | nc 127.0.0.1 "$port" | grep -v ^INFO
# After TERM, its status is a race between 0 and 1.
stop INT
