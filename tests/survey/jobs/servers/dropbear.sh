# packages: dropbear-bin openssh-client
checked dropbearkey -t ed25519 -f key >public
port=$(free_port)
serve dropbear -F -E -s -r key -P "$PWD/pid" -p "127.0.0.1:$port"
await listening "$port"
ssh-keyscan -t ed25519 -p "$port" 127.0.0.1 2>/dev/null | grep -cF "$(awk '/^ssh-/ { print $2 }' public)"
stop TERM 1
