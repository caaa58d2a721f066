# packages: caddy
port=$(free_port)
printf '{\nadmin off\n}\nhttp://127.0.0.1:%s {\nbind 127.0.0.1\nencode gzip\nfile_server\n}\n' "$port" >Caddyfile
serve caddy run
await listening "$port"
get --compressed "http://127.0.0.1:$port/words.txt" | cksum
stop
