# packages: nghttp2-server nghttp2-client
port=$(free_port)
serve nghttpd --no-tls --address 127.0.0.1 "$port"
await listening "$port"
checked nghttp "http://127.0.0.1:$port/words.txt" | cksum
stop TERM 143
