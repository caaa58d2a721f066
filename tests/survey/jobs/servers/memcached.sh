# packages: memcached netcat-openbsd
serve memcached -u "$(id -un)" -s "$PWD/socket" -t 2
await nc -zU socket
{ printf 'set words 0 0 %s\r\n' "$(wc -c <words.txt)" && cat words.txt && printf '\r\nget words\r\nquit\r\n'; } |
    checked nc -U socket | cksum
stop
