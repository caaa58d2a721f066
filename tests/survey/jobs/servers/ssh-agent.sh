# packages: openssh-client
ssh-keygen -q -t ed25519 -N '' -f key
export SSH_AUTH_SOCK="$PWD/socket"
# The installed file is setgid, which keeps any library from being preloaded.
cp /usr/bin/ssh-agent .
serve ./ssh-agent -D -a "$SSH_AUTH_SOCK"
await test -S socket
checked ssh-add -q key
checked ssh-add -T key.pub
ssh-add -l | wc -l
stop TERM 2
