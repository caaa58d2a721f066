# packages: lighttpd wget aria2
port=$(free_port)
printf 'server.document-root = "%s"\nserver.bind = "127.0.0.1"\nserver.port = %s\n' "$PWD" "$port" >conf
serve lighttpd -D -f conf
await listening "$port"
checked wget -q -O - "http://127.0.0.1:$port/words.txt" | cksum
checked aria2c -q -o fetched "http://127.0.0.1:$port/words.txt"
cksum fetched
stop
