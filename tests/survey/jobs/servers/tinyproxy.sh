# packages: tinyproxy-bin curl
# The proxy answers for the statistics host itself.
port=$(free_port)
printf 'Listen 127.0.0.1\nPort %s\nStatHost "127.0.0.1"\nTimeout 60\n' "$port" >conf
serve tinyproxy -d -c conf
await listening "$port"
get --proxy "127.0.0.1:$port" "http://127.0.0.1:$port/" | grep -i requests
stop
