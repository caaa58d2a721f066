# packages: openssh-server openssh-client
# As root, sshd would need a folder under /run that only the system's service makes.
checked ssh-keygen -q -t ed25519 -N '' -f key
port=$(free_port)
serve_unprivileged /usr/sbin/sshd -D -e -f /dev/null -h "$PWD/key" -o "ListenAddress 127.0.0.1:$port" \
    -o 'PidFile none'
await listening "$port"
checked ssh-keyscan -t ed25519 -p "$port" 127.0.0.1 2>/dev/null | grep -cF "$(cut -d ' ' -f 2 key.pub)"
checked_exits 255 ssh -F none -p "$port" -o BatchMode=yes -o StrictHostKeyChecking=no -o LogLevel=error \
    -o UserKnownHostsFile=known -o PubkeyAuthentication=no survey@127.0.0.1 true
stop
